/** The codes of failures in C and Lua. */
@NullMarked
package dev.gatun.embed.error;

import org.jspecify.annotations.NullMarked;
