package dev.gatun.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.vulkan.KHRSwapchain;

/** What an image is about to be used for: the layout, stages and accesses of its barriers. */
public enum ImageUse {
  NONE(VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_2_NONE, VK_ACCESS_2_NONE),
  COLOR(
      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
      VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
      VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT),
  DEPTH(
      VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
      VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
      VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT
          | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT),
  SAMPLED(
      VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
      VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
      VK_ACCESS_2_SHADER_READ_BIT),
  SOURCE(
      VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
      VK_PIPELINE_STAGE_2_TRANSFER_BIT,
      VK_ACCESS_2_TRANSFER_READ_BIT),
  DESTINATION(
      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
      VK_PIPELINE_STAGE_2_TRANSFER_BIT,
      VK_ACCESS_2_TRANSFER_WRITE_BIT),
  /** Owned by the window system. Its stage is the one at which the semaphores act. */
  PRESENT(
      KHRSwapchain.VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
      VK_PIPELINE_STAGE_2_TRANSFER_BIT,
      VK_ACCESS_2_NONE);

  final int layout;
  final long stages;
  final long accesses;

  ImageUse(int layout, long stages, long accesses) {
    this.layout = layout;
    this.stages = stages;
    this.accesses = accesses;
  }
}
