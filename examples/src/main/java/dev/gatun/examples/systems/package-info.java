/** Examples of schedules. */
@NullMarked
package dev.gatun.examples.systems;

import org.jspecify.annotations.NullMarked;
