package dev.gatun.demo.boids;

import dev.gatun.component.Component;

/**
 * A predator.
 *
 * @param rest the seconds until it hunts again
 * @param catches how many boids it has caught
 */
@Component
record Hawk(float rest, int catches) {}
