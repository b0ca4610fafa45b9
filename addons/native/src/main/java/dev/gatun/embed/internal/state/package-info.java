/** What stands behind the handles of the C interface. */
@NullMarked
package dev.gatun.embed.internal.state;

import org.jspecify.annotations.NullMarked;
