/** A flock at dusk, hunted by hawks and refilled from nests. Neighbours come from two grids. */
@NullMarked
package dev.gatun.demo.boids;

import org.jspecify.annotations.NullMarked;
