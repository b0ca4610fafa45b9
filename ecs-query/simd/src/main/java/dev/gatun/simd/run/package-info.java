/** Runs emitted code over rows, and warms it up. */
@NullMarked
package dev.gatun.simd.run;

import org.jspecify.annotations.NullMarked;
