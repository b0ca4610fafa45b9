/** Typed kinds of entity. */
@NullMarked
package dev.gatun.examples.archetypes;

import org.jspecify.annotations.NullMarked;
