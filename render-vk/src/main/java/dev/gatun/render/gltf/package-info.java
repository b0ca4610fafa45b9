/** Reads glTF 2.0 models. */
@NullMarked
package dev.gatun.render.gltf;

import org.jspecify.annotations.NullMarked;
