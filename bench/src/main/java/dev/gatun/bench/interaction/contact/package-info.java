/** Edges that are all new in each tick, beside mutable lookups. */
@NullMarked
package dev.gatun.bench.interaction.contact;

import org.jspecify.annotations.NullMarked;
