/** Saves, scenes and exports. */
@NullMarked
package dev.gatun.persist;

import org.jspecify.annotations.NullMarked;
