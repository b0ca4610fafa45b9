/** A cloth whose yarns move their knots, through lookups, as edges and on plain arrays. */
@NullMarked
package dev.gatun.bench.interaction.cloth;

import org.jspecify.annotations.NullMarked;
