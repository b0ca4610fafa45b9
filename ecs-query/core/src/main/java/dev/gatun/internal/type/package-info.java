/** Finds and checks generated descriptors. */
@NullMarked
package dev.gatun.internal.type;

import org.jspecify.annotations.NullMarked;
