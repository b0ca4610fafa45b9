/** A sheet of springs that falls over a ball, in position-based dynamics. */
@NullMarked
package dev.gatun.demo.cloth;

import org.jspecify.annotations.NullMarked;
