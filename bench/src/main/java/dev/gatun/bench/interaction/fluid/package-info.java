/** A smoothed-particle dam break, beside a cell list written by hand. */
@NullMarked
package dev.gatun.bench.interaction.fluid;

import org.jspecify.annotations.NullMarked;
