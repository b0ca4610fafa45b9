/** The annotations that make methods systems. */
@NullMarked
package dev.gatun.system;

import org.jspecify.annotations.NullMarked;
