/** A stress test of lit, rotating cubes. */
@NullMarked
package dev.gatun.demo.cubes;

import org.jspecify.annotations.NullMarked;
