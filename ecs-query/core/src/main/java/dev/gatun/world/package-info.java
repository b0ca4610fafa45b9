/** The world, and the typed stores of its archetypes. */
@NullMarked
package dev.gatun.world;

import org.jspecify.annotations.NullMarked;
