/** Schelling's model of segregation. */
@NullMarked
package dev.gatun.demo.schelling;

import org.jspecify.annotations.NullMarked;
