package dev.gatun.bench.motion;

import dev.gatun.component.Component;

/** A velocity in split columns. */
@Component
public record Velocity(float x, float y, float z) {}
