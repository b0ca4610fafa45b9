/** Event queues, removal logs and observers. */
@NullMarked
package dev.gatun.internal.event;

import org.jspecify.annotations.NullMarked;
