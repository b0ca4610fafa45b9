/** Layouts, entity ids, limits, and the native memory that a world holds. */
@NullMarked
package dev.gatun.memory;

import org.jspecify.annotations.NullMarked;
