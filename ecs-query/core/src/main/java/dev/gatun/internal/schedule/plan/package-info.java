/** Orders the systems of a phase, and puts the order into words. */
@NullMarked
package dev.gatun.internal.schedule.plan;

import org.jspecify.annotations.NullMarked;
