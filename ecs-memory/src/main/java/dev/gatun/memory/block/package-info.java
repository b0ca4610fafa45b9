/** Native memory: the budget, slabs, their bump allocator and growable buffers. */
@NullMarked
package dev.gatun.memory.block;

import org.jspecify.annotations.NullMarked;
