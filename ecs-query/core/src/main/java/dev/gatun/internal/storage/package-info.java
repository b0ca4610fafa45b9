/** Where a world's data lives, and who may use it: its types, tables, entities and guard. */
@NullMarked
package dev.gatun.internal.storage;

import org.jspecify.annotations.NullMarked;
