/** A world's types, tables and entities, and every structural change to them. */
@NullMarked
package dev.gatun.internal.storage;

import org.jspecify.annotations.NullMarked;
