/**
 * What the engine says about a per-entity method: its arguments, and which accessor means which
 * column.
 */
@NullMarked
package dev.gatun.simd.source;

import org.jspecify.annotations.NullMarked;
