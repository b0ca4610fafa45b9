/** A top-down game in pixel art: a wizard holds a graveyard against a horde, and can undo time. */
@NullMarked
package dev.gatun.demo.arena;

import org.jspecify.annotations.NullMarked;
