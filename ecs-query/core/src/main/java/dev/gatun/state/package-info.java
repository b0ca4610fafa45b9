/** How objects on the heap take part in snapshots and saves. */
@NullMarked
package dev.gatun.state;

import org.jspecify.annotations.NullMarked;
