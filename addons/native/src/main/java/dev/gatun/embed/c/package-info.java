/** Lets C code work on a Java program's world. */
@NullMarked
package dev.gatun.embed.c;

import org.jspecify.annotations.NullMarked;
