/** Rebuilding and searching the neighbour grid, beside a cell list on the heap. */
@NullMarked
package dev.gatun.bench.grid;

import org.jspecify.annotations.NullMarked;
