/** Every structural change to a world: spawning, despawning, adding and removing. */
@NullMarked
package dev.gatun.internal.change;

import org.jspecify.annotations.NullMarked;
