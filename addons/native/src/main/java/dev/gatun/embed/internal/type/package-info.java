/** Components, events and resources as C sees them. */
@NullMarked
package dev.gatun.embed.internal.type;

import org.jspecify.annotations.NullMarked;
