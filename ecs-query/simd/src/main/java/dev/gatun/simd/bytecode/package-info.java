/** Finds the bytecode of loaded classes, and what its symbolic references mean. */
@NullMarked
package dev.gatun.simd.bytecode;

import org.jspecify.annotations.NullMarked;
