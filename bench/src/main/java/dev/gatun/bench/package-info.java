/** The command line of the benchmarks. Each area has a package of its own below this one. */
@NullMarked
package dev.gatun.bench;

import org.jspecify.annotations.NullMarked;
