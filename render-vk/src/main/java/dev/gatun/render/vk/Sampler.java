package dev.gatun.render.vk;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkSamplerCreateInfo;

/** A texture sampler. */
public final class Sampler implements Owned {
  /** What to create. A comparing sampler tests against reversed depth. */
  public record Spec(int filter, int wrapU, int wrapV, float anisotropy, boolean compares) {
    /** Returns a sampler for render targets. */
    public static Spec clamped(int filter, boolean compares) {
      int clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
      return new Spec(filter, clamp, clamp, 0, compares);
    }
  }

  private final Device device;
  final long handle;

  /** Creates a sampler. */
  public Sampler(Device device, Spec spec) {
    this.device = device;
    try (MemoryStack stack = stackPush()) {
      var info =
          VkSamplerCreateInfo.calloc(stack)
              .sType$Default()
              .magFilter(spec.filter)
              .minFilter(spec.filter)
              .mipmapMode(
                  spec.filter == VK_FILTER_LINEAR
                      ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                      : VK_SAMPLER_MIPMAP_MODE_NEAREST)
              .addressModeU(spec.wrapU)
              .addressModeV(spec.wrapV)
              .anisotropyEnable(spec.anisotropy > 1)
              .maxAnisotropy(spec.anisotropy)
              .compareEnable(spec.compares)
              .compareOp(VK_COMPARE_OP_GREATER_OR_EQUAL)
              .maxLod(VK_LOD_CLAMP_NONE);
      handle =
          device.create(
              VK_OBJECT_TYPE_SAMPLER,
              "sampler",
              "vkCreateSampler",
              out -> vkCreateSampler(device.handle(), info, null, out));
    }
  }

  @Override
  public void close() {
    vkDestroySampler(device.handle(), handle, null);
  }
}
