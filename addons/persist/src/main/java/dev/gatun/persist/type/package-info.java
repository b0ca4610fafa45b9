/** Matches saved types and fields to the program's. */
@NullMarked
package dev.gatun.persist.type;

import org.jspecify.annotations.NullMarked;
