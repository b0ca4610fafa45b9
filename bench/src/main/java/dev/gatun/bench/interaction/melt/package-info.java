/** The standard Lennard-Jones melt, as plain systems over a periodic grid. */
@NullMarked
package dev.gatun.bench.interaction.melt;

import org.jspecify.annotations.NullMarked;
