/** Brings the columns that layers read to the GPU, and tells shaders where they are. */
@NullMarked
package dev.gatun.render.column;

import org.jspecify.annotations.NullMarked;
