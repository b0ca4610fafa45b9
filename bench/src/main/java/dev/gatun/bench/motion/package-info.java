/** Iteration speed: the kernels {@code move} and {@code orbit} in Gatun and its peers. */
@NullMarked
package dev.gatun.bench.motion;

import org.jspecify.annotations.NullMarked;
