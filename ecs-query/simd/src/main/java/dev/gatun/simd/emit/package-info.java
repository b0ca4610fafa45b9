/** Writes a plan as a hidden class. It names the Vector API only in the bytecode that it writes. */
@NullMarked
package dev.gatun.simd.emit;

import org.jspecify.annotations.NullMarked;
