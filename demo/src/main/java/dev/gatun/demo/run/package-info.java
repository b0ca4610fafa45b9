/** Runs a scene: the shared options, the loop, and its measurements. */
@NullMarked
package dev.gatun.demo.run;

import org.jspecify.annotations.NullMarked;
