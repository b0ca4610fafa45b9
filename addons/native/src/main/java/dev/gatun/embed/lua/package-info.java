/** Runs Lua scripts on a Java program's world. */
@NullMarked
package dev.gatun.embed.lua;

import org.jspecify.annotations.NullMarked;
