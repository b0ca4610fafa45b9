/** The point of view, its controls, and the overlay. */
@NullMarked
package dev.gatun.render.view;

import org.jspecify.annotations.NullMarked;
