/** The parts of a save, and the code that writes them. */
@NullMarked
package dev.gatun.persist.format;

import org.jspecify.annotations.NullMarked;
