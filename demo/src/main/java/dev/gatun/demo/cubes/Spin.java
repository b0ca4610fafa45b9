package dev.gatun.demo.cubes;

import dev.gatun.component.Component;

/** An angular velocity: its direction is the axis, and its length is in radians a second. */
@Component
public record Spin(float x, float y, float z) {}
