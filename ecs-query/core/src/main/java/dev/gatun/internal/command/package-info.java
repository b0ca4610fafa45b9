/** Records commands off-heap, and applies them. */
@NullMarked
package dev.gatun.internal.command;

import org.jspecify.annotations.NullMarked;
