/**
 * Finds the shared state that a system's code reads and writes, by a points-to analysis of its
 * bytecode. It runs none of that code, and initializes no class.
 */
@NullMarked
package dev.gatun.simd.effect;

import org.jspecify.annotations.NullMarked;
