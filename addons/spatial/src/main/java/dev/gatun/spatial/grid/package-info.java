/** Finds the entities near a point, through a grid that is rebuilt from a query. */
@NullMarked
package dev.gatun.spatial.grid;

import org.jspecify.annotations.NullMarked;
