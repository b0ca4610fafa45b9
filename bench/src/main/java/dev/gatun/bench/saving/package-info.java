/** Snapshots and save files, against plain copies of the same bytes. */
@NullMarked
package dev.gatun.bench.saving;

import org.jspecify.annotations.NullMarked;
