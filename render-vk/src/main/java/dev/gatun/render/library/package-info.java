/** Settings of the libraries that the renderer is built on. */
@NullMarked
package dev.gatun.render.library;

import org.jspecify.annotations.NullMarked;
