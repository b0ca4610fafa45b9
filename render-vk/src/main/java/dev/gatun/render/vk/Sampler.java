package dev.gatun.render.vk;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkSamplerCreateInfo;

/** A texture sampler. */
public final class Sampler implements Owned {
  /** What to create. A comparing sampler tests against reversed depth. */
  public record Spec(
      int magFilter,
      int minFilter,
      int mipmapMode,
      int wrapU,
      int wrapV,
      float anisotropy,
      boolean compares) {
    /** Takes one filter for enlarging, for shrinking and between mipmaps. */
    public Spec(int filter, int wrapU, int wrapV, float anisotropy, boolean compares) {
      this(
          filter,
          filter,
          filter == VK_FILTER_LINEAR
              ? VK_SAMPLER_MIPMAP_MODE_LINEAR
              : VK_SAMPLER_MIPMAP_MODE_NEAREST,
          wrapU,
          wrapV,
          anisotropy,
          compares);
    }

    /** Returns a sampler for render targets. */
    public static Spec clamped(int filter, boolean compares) {
      int clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
      return new Spec(filter, clamp, clamp, 0, compares);
    }
  }

  /** The mipmap mode that reads the first level alone. */
  public static final int NO_MIPMAPS = -1;

  /** Rounds to level 0, yet is above 0, where the filter for enlarging would always apply. */
  private static final float FIRST_LEVEL = 0.25f;

  private final Device device;
  final long handle;

  /** Creates a sampler. */
  public Sampler(Device device, Spec spec) {
    this.device = device;
    boolean mipmapped = spec.mipmapMode != NO_MIPMAPS;
    try (MemoryStack stack = stackPush()) {
      var info =
          VkSamplerCreateInfo.calloc(stack)
              .sType$Default()
              .magFilter(spec.magFilter)
              .minFilter(spec.minFilter)
              .mipmapMode(mipmapped ? spec.mipmapMode : VK_SAMPLER_MIPMAP_MODE_NEAREST)
              .addressModeU(spec.wrapU)
              .addressModeV(spec.wrapV)
              .anisotropyEnable(spec.anisotropy > 1)
              .maxAnisotropy(spec.anisotropy)
              .compareEnable(spec.compares)
              .compareOp(VK_COMPARE_OP_GREATER_OR_EQUAL)
              .maxLod(mipmapped ? VK_LOD_CLAMP_NONE : FIRST_LEVEL);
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
