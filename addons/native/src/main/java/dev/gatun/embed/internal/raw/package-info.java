/** The only code that trusts raw addresses and function pointers. */
@NullMarked
package dev.gatun.embed.internal.raw;

import org.jspecify.annotations.NullMarked;
