package dev.gatun.render.component;

import dev.gatun.component.Component;

/** Draws an entity as a line from its position along this vector, turned and scaled with it. */
@Component
public record Line(float x, float y, float z) {}
