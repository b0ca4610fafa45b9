/** The keyboard and the mouse, as events and as a resource. */
@NullMarked
package dev.gatun.render.input;

import org.jspecify.annotations.NullMarked;
