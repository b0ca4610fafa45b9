/** The passes of a frame, and the meshes, materials and targets that they use. */
@NullMarked
package dev.gatun.render.pass;

import org.jspecify.annotations.NullMarked;
