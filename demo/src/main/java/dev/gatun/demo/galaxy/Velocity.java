package dev.gatun.demo.galaxy;

import dev.gatun.component.Component;

/** Disc radii per unit of simulated time. */
@Component
record Velocity(float x, float y, float z) {}
