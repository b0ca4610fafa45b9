/** The first program. */
@NullMarked
package dev.gatun.examples.start;

import org.jspecify.annotations.NullMarked;
