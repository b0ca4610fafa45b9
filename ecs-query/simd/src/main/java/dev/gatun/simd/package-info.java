/** The faster loops of one per-entity method, and the choice between them. */
@NullMarked
package dev.gatun.simd;

import org.jspecify.annotations.NullMarked;
