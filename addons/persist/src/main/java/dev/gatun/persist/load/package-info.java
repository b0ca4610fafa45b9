/** Builds a world's next state beside it, and swaps the two. */
@NullMarked
package dev.gatun.persist.load;

import org.jspecify.annotations.NullMarked;
