/** Finding the entities near a point. */
@NullMarked
package dev.gatun.examples.neighbours;

import org.jspecify.annotations.NullMarked;
