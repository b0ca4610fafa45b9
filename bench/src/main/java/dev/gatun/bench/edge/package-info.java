/** Edges that write both ends, beside mutable lookups and plain arrays. */
@NullMarked
package dev.gatun.bench.edge;

import org.jspecify.annotations.NullMarked;
