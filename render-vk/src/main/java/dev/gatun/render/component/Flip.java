package dev.gatun.render.component;

import dev.gatun.component.Component;

/**
 * Mirrors an {@link Image} about its pivot.
 *
 * @param x whether left and right are swapped
 * @param y whether top and bottom are
 */
@Component
public record Flip(boolean x, boolean y) {}
