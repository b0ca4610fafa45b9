/** Gatun's way of doing each job, through its public API with default settings. */
@NullMarked
package dev.gatun.bench.compare.gatun;

import org.jspecify.annotations.NullMarked;
