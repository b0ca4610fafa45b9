package dev.gatun.render.light;

/**
 * An environment, and how it is used.
 *
 * @param turn its angle about y
 * @param shown whether it is the background
 * @param blur the roughness with which the background is shown
 */
public record EnvironmentSpec(
    FilteredCube cube, float intensity, float turn, boolean shown, float blur) {}
