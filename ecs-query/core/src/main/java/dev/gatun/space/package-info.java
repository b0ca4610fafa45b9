/** Discrete spaces, and the entities in their cells. */
@NullMarked
package dev.gatun.space;

import org.jspecify.annotations.NullMarked;
