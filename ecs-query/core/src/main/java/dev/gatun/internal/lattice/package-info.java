/** Where a world keeps its lattices, and how they are reached and saved. */
@NullMarked
package dev.gatun.internal.lattice;

import org.jspecify.annotations.NullMarked;
