/**
 * Divides a dataflow into scalar steps and into stages, which are short loops over rows with no
 * branches.
 */
@NullMarked
package dev.gatun.simd.plan;

import org.jspecify.annotations.NullMarked;
