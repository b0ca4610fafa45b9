/** The failures of the C interface and of Lua. */
@NullMarked
package dev.gatun.embed;

import org.jspecify.annotations.NullMarked;
