/** A dam break in smoothed-particle hydrodynamics, in two dimensions. */
@NullMarked
package dev.gatun.demo.fluid;

import org.jspecify.annotations.NullMarked;
