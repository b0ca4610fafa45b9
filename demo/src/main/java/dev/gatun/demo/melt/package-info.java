/** The Lennard-Jones melt: molecular dynamics in a periodic box. */
@NullMarked
package dev.gatun.demo.melt;

import org.jspecify.annotations.NullMarked;
