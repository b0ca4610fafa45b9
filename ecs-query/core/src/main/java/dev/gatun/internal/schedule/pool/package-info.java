/** Worker threads, and every handoff between threads. */
@NullMarked
package dev.gatun.internal.schedule.pool;

import org.jspecify.annotations.NullMarked;
