package dev.gatun.bench.motion;

import dev.gatun.component.Component;

/** A position in split columns. */
@Component
public record Position(float x, float y, float z) {}
