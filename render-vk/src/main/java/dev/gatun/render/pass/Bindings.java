package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.PipelineLayout;

/** The one pipeline layout, as the shaders declare it. Set 1 is a slab. */
final class Bindings {
  static final int FRAME_SET = 0;
  static final int MATERIAL_SET = 2;

  static final int FRAME = 0;
  static final int TABLE = 1;
  static final int BINS = 2;
  static final int INSTANCES = 3;
  static final int SHADOW_MAP = 4;
  static final int SCENE = 5;
  static final int WEIGHTED = 6;
  static final int THICKNESS = 7;

  private Bindings() {}

  static PipelineLayout layout(Device device) {
    int uniform = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    int storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    int image = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return new PipelineLayout(
        device,
        new int[] {uniform, storage, storage, storage, image, image, image, image},
        new int[] {storage},
        new int[] {uniform, image, image, image, image, image});
  }
}
