/** Helps a renderer of your own to follow a world's columns. */
@NullMarked
package dev.gatun.render.share;

import org.jspecify.annotations.NullMarked;
