/** Turns text into glyphs with HarfBuzz, and glyphs into pixels with FreeType. */
@NullMarked
package dev.gatun.render.text;

import org.jspecify.annotations.NullMarked;
