package dev.gatun.render.component;

import dev.gatun.component.Component;

/** Light from all sides. Several add up. */
@Component
public record AmbientLight(float red, float green, float blue) {}
