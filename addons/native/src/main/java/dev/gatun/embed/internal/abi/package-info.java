/** The functions of gatun.h. */
@NullMarked
package dev.gatun.embed.internal.abi;

import org.jspecify.annotations.NullMarked;
