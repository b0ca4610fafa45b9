/** Reads and writes the members of C structs. */
@NullMarked
package dev.gatun.embed.internal.ctext;

import org.jspecify.annotations.NullMarked;
