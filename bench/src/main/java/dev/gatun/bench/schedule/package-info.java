/** What the scheduler costs, and what it gains. */
@NullMarked
package dev.gatun.bench.schedule;

import org.jspecify.annotations.NullMarked;
