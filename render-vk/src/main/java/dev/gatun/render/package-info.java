/**
 * Draws a world straight from its columns, with Vulkan. Start at {@link dev.gatun.render.Renderer}.
 */
@NullMarked
package dev.gatun.render;

import org.jspecify.annotations.NullMarked;
