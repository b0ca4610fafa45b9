/** What the CPU prepares for lighting: clusters of lights, and filtered environments. */
@NullMarked
package dev.gatun.render.light;

import org.jspecify.annotations.NullMarked;
