/** Writes a scalar loop with the body of the user's method copied into it. */
@NullMarked
package dev.gatun.simd.copy;

import org.jspecify.annotations.NullMarked;
