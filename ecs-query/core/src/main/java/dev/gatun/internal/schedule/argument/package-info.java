/** The objects that systems get as arguments. */
@NullMarked
package dev.gatun.internal.schedule.argument;

import org.jspecify.annotations.NullMarked;
