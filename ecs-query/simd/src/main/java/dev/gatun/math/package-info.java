/** Elementary functions that give the same bits everywhere and run on SIMD lanes. */
@NullMarked
package dev.gatun.math;

import org.jspecify.annotations.NullMarked;
