/** Defining and storing components. */
@NullMarked
package dev.gatun.examples.components;

import org.jspecify.annotations.NullMarked;
