/** Queues of events and of removals, in which each reader sees each entry once. */
@NullMarked
package dev.gatun.event;

import org.jspecify.annotations.NullMarked;
