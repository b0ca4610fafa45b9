package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.PipelineBuilder.Target;
import java.util.List;

/** The attachments of each pass. */
record AttachmentFormats(int depth, int samples) {
  static final int HDR = VK_FORMAT_R16G16B16A16_SFLOAT;
  static final int OUTPUT = VK_FORMAT_R8G8B8A8_SRGB;
  static final int IDS = VK_FORMAT_R8G8B8A8_UNORM;
  static final int SHADOW = VK_FORMAT_D16_UNORM;

  /** Takes the most samples that the device has, up to {@code wantedSamples}, a power of two. */
  static AttachmentFormats of(Adapter adapter, int wantedSamples) {
    // Every device can render to one of these two.
    boolean floatDepth =
        adapter.supports(VK_FORMAT_D32_SFLOAT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT);
    return new AttachmentFormats(
        floatDepth ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_X8_D24_UNORM_PACK32,
        Integer.highestOneBit(adapter.limits().sampleCounts() & (2 * wantedSamples - 1)));
  }

  Target scene() {
    return new Target(List.of(HDR), depth, samples);
  }

  Target picking() {
    return new Target(List.of(IDS), depth, 1);
  }

  static Target shadow() {
    return new Target(List.of(), SHADOW, 1);
  }

  static Target output() {
    return new Target(List.of(OUTPUT), 0, 1);
  }
}
