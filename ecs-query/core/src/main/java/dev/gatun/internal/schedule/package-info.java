/** Runs ticks: phases, barriers, time and states. */
@NullMarked
package dev.gatun.internal.schedule;

import org.jspecify.annotations.NullMarked;
