/** Turns objects on the heap into trees of plain values, and back. */
@NullMarked
package dev.gatun.internal.state.object;

import org.jspecify.annotations.NullMarked;
