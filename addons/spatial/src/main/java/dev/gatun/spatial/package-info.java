/** Where entities are, and how children follow their parents. */
@NullMarked
package dev.gatun.spatial;

import org.jspecify.annotations.NullMarked;
