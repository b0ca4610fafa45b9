/** Two disc galaxies that collide. Their stars move in the field of the two cores. */
@NullMarked
package dev.gatun.demo.galaxy;

import org.jspecify.annotations.NullMarked;
