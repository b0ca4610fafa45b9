package dev.gatun.demo.nbody;

import dev.gatun.component.Resource;

/**
 * The law of gravity.
 *
 * @param gravity the gravitational constant
 * @param softening a length whose square is added to every squared distance
 */
@Resource
record Law(double gravity, double softening) {}
