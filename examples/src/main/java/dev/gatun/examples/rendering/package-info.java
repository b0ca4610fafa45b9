/** Drawing a world with Vulkan. */
@NullMarked
package dev.gatun.examples.rendering;

import org.jspecify.annotations.NullMarked;
