/** Plain systems against hand-written loops, on lanes and off them. */
@NullMarked
package dev.gatun.bench.simd;

import org.jspecify.annotations.NullMarked;
