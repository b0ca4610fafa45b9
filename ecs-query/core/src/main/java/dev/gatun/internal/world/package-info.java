/** The parts of a world, for the schedule and for sibling modules. */
@NullMarked
package dev.gatun.internal.world;

import org.jspecify.annotations.NullMarked;
