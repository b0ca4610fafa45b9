/** Pictures, geometry, materials and models as plain values that need no GPU. */
@NullMarked
package dev.gatun.render.asset;

import org.jspecify.annotations.NullMarked;
