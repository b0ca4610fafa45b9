/** Runs a system over the cells of lattices. */
@NullMarked
package dev.gatun.internal.schedule.cell;

import org.jspecify.annotations.NullMarked;
