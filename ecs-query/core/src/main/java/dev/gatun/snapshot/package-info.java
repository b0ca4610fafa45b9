/** Copies of a world in memory, for rollback, replays and what-if runs. */
@NullMarked
package dev.gatun.snapshot;

import org.jspecify.annotations.NullMarked;
