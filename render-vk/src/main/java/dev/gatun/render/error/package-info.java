/** The codes of the renderer's failures. */
@NullMarked
package dev.gatun.render.error;

import org.jspecify.annotations.NullMarked;
