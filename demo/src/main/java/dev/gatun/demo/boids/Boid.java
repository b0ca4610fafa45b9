package dev.gatun.demo.boids;

import dev.gatun.component.Component;

/**
 * A bird of the flock.
 *
 * @param alarm from 0 to 1; it starts near a hawk, and spreads from neighbour to neighbour
 */
@Component
record Boid(float alarm) {}
