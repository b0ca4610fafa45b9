/** Pictures on the GPU: the images of opaque surfaces, and the atlas of all that is sorted. */
@NullMarked
package dev.gatun.render.texture;

import org.jspecify.annotations.NullMarked;
