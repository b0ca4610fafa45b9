/** Changes that are recorded now and applied later. */
@NullMarked
package dev.gatun.command;

import org.jspecify.annotations.NullMarked;
