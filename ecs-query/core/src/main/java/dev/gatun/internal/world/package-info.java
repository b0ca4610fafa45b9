/** The parts of a world, and its resources. */
@NullMarked
package dev.gatun.internal.world;

import org.jspecify.annotations.NullMarked;
