/** The annotations that make methods systems, and the parameters that a schedule supplies. */
@NullMarked
package dev.gatun.system;

import org.jspecify.annotations.NullMarked;
