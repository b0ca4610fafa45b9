/** The index of the entities in each cell. */
@NullMarked
package dev.gatun.internal.place;

import org.jspecify.annotations.NullMarked;
