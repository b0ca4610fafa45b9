/** The codes of failures in neighbour grids. */
@NullMarked
package dev.gatun.spatial.error;

import org.jspecify.annotations.NullMarked;
