/** Sweeps on Apache Spark. */
@NullMarked
package dev.gatun.spark;

import org.jspecify.annotations.NullMarked;
