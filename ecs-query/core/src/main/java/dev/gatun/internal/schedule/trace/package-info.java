/** Reports what ran when, to the flight recorder and to trace files. */
@NullMarked
package dev.gatun.internal.schedule.trace;

import org.jspecify.annotations.NullMarked;
