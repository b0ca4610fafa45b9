/** Systems in C and Lua, beside the same loops over plain arrays. */
@NullMarked
package dev.gatun.bench.embed;

import org.jspecify.annotations.NullMarked;
