/** Schedules, which run a world's systems in parallel with the result of a serial run. */
@NullMarked
package dev.gatun.schedule;

import org.jspecify.annotations.NullMarked;
