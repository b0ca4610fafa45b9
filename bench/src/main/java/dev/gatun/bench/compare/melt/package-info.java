/** The Lennard-Jones melt in Gatun and in LAMMPS, from the same atoms. */
@NullMarked
package dev.gatun.bench.compare.melt;

import org.jspecify.annotations.NullMarked;
