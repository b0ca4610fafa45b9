package dev.gatun.demo.boids;

import dev.gatun.component.Component;

/**
 * Where new boids come from.
 *
 * @param egg how ripe the next egg is, from 0 to 1
 * @param hatched how many boids it has spawned
 */
@Component
record Nest(float egg, int hatched) {}
