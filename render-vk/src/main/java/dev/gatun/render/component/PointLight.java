package dev.gatun.render.component;

import dev.gatun.component.Component;

/**
 * Light from an entity's position, which falls off with the square of the distance.
 *
 * @param range the distance at which it has faded out, or 0 for no limit. A pixel pays only for the
 *     lights that reach it, so give a range to lights of which there are many.
 */
@Component
public record PointLight(float red, float green, float blue, float range) {}
