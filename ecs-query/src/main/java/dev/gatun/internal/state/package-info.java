/** The form in which state outside the tables is saved. */
@NullMarked
package dev.gatun.internal.state;

import org.jspecify.annotations.NullMarked;
