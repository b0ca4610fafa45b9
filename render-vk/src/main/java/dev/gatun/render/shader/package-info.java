/** The GLSL sources, and their compilation during the build and at run time. */
@NullMarked
package dev.gatun.render.shader;

import org.jspecify.annotations.NullMarked;
