/** Small owners of Vulkan handles. Raw addresses are used only here. */
@NullMarked
package dev.gatun.render.vk;

import org.jspecify.annotations.NullMarked;
