package dev.gatun.demo.boids;

import dev.gatun.component.Component;

/**
 * What every bird flies with.
 *
 * @param cruise the speed that it returns to
 * @param beat how far into a wing beat it is, from 0 to 1
 */
@Component
record Wings(float cruise, float beat) {}
