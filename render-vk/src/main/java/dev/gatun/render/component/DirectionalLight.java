package dev.gatun.render.component;

import dev.gatun.component.Component;

/**
 * Light that travels along (x, y, z) in the world, as the sun's does. With a colour of 1, a matte
 * surface that faces it shows its own colour.
 *
 * @param shadowDistance how far from the camera shadows reach, or 0 for none. Only the first light
 *     that has a distance casts shadows.
 */
@Component
public record DirectionalLight(
    float x, float y, float z, float red, float green, float blue, float shadowDistance) {}
