package dev.gatun.render.component;

import dev.gatun.component.Component;

/**
 * Light from an entity's position, which falls off with the square of the distance.
 *
 * @param range the distance at which it has faded out, or 0 for no limit
 */
@Component
public record PointLight(float red, float green, float blue, float range) {}
