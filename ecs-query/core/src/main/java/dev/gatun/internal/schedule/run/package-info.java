/** Runs one system in one world, on one thread or several. */
@NullMarked
package dev.gatun.internal.schedule.run;

import org.jspecify.annotations.NullMarked;
