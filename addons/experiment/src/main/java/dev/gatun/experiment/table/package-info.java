/** Typed tables, and their CSV and Parquet files. */
@NullMarked
package dev.gatun.experiment.table;

import org.jspecify.annotations.NullMarked;
