/** The GLFW window. */
@NullMarked
package dev.gatun.render.window;

import org.jspecify.annotations.NullMarked;
