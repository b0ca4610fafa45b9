/** Plain systems on SIMD lanes. */
@NullMarked
package dev.gatun.examples.simd;

import org.jspecify.annotations.NullMarked;
