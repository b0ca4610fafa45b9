/** The exception that every module throws, and its stable codes. */
@NullMarked
package dev.gatun.error;

import org.jspecify.annotations.NullMarked;
