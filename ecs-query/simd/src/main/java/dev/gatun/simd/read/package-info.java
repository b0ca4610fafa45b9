/** Reads bytecode into dataflow form by running it on symbols, along all of its paths at once. */
@NullMarked
package dev.gatun.simd.read;

import org.jspecify.annotations.NullMarked;
