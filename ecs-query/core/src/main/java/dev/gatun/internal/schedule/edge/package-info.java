/** Puts the edges of a system into groups that share no end, and brings their ends to its loop. */
@NullMarked
package dev.gatun.internal.schedule.edge;

import org.jspecify.annotations.NullMarked;
