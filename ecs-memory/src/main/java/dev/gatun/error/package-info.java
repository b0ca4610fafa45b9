/** The exception that every module throws, and the stable codes of the engine's failures. */
@NullMarked
package dev.gatun.error;

import org.jspecify.annotations.NullMarked;
