/** Gatun beside its peers in one run: the scenarios, their timing and the command. */
@NullMarked
package dev.gatun.bench.compare;

import org.jspecify.annotations.NullMarked;
