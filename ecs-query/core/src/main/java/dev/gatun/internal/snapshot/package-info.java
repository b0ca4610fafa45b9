/** Copies the parts of a world, and puts them back. */
@NullMarked
package dev.gatun.internal.snapshot;

import org.jspecify.annotations.NullMarked;
