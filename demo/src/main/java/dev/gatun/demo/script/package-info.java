/** A world whose logic is a Lua script. */
@NullMarked
package dev.gatun.demo.script;

import org.jspecify.annotations.NullMarked;
