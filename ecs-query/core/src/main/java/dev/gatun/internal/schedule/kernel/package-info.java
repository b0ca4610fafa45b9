/** Describes per-entity systems to the SIMD compiler, and runs what it makes of them. */
@NullMarked
package dev.gatun.internal.schedule.kernel;

import org.jspecify.annotations.NullMarked;
