/** Measured times, and the table, JSON and chart that show them. */
@NullMarked
package dev.gatun.bench.compare.result;

import org.jspecify.annotations.NullMarked;
