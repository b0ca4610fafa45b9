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
  static final int ASSETS = 2;
  static final int ITEMS = 3;
  static final int SHADOW_MAP = 4;
  static final int HISTORY = 5;
  static final int ATLAS = 6;
  static final int QUEUES = 7;
  static final int KEYS = 8;
  static final int ORDER = 9;
  static final int INSTANCES = 10;
  static final int DRAWS = 11;
  static final int OLD_HISTORY = 12;

  private Bindings() {}

  static PipelineLayout layout(Device device) {
    int uniform = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    int storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    int image = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return new PipelineLayout(
        device,
        new int[] {
          uniform, storage, storage, storage, image, storage, image, uniform, storage, storage,
          storage, storage, storage
        },
        new int[] {storage},
        new int[] {uniform, image, image, image, image, image},
        LightSet.bindings());
  }
}
