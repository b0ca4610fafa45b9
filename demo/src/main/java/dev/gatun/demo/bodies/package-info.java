/** Reads files of bodies, as programs, spreadsheets and people write them. */
@NullMarked
package dev.gatun.demo.bodies;

import org.jspecify.annotations.NullMarked;
