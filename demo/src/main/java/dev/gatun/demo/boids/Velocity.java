package dev.gatun.demo.boids;

import dev.gatun.component.Component;

/** Units of length in a second. A boid is about one unit wide. */
@Component
record Velocity(float x, float y, float z) {}
