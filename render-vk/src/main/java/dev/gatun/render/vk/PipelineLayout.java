package dev.gatun.render.vk;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.util.Arrays;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;

/** Descriptor set layouts, and push constants that every stage sees. */
public final class PipelineLayout implements Owned {
  /** The size of the push constant block, which every device allows. */
  public static final int PUSH_BYTES = 128;

  static final int STAGES =
      VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

  private final Owner owner = new Owner();
  final Device device;
  final int[][] types;
  final long[] sets;
  final long handle;

  /** Creates a layout in which {@code types[s][b]} is the type of binding b of set s. */
  public PipelineLayout(Device device, int[]... types) {
    this.device = device;
    this.types = types;
    assert Arrays.stream(types)
            .flatMapToInt(Arrays::stream)
            .filter(type -> type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
            .count()
        <= Adapter.STORAGE_BUFFERS;
    sets = new long[types.length];
    try (MemoryStack stack = stackPush()) {
      for (int i = 0; i < sets.length; i++) {
        sets[i] = createSet(stack, types[i]);
      }
      var info =
          VkPipelineLayoutCreateInfo.calloc(stack)
              .sType$Default()
              .pSetLayouts(stack.longs(sets))
              .pPushConstantRanges(
                  VkPushConstantRange.calloc(1, stack).stageFlags(STAGES).size(PUSH_BYTES));
      long layout =
          device.create(
              VK_OBJECT_TYPE_PIPELINE_LAYOUT,
              "pipeline layout",
              "vkCreatePipelineLayout",
              out -> vkCreatePipelineLayout(device.handle(), info, null, out));
      owner.onClose(() -> vkDestroyPipelineLayout(device.handle(), layout, null));
      handle = layout;
    }
  }

  /** Returns whether the validation layer checks what is recorded. */
  public boolean validated() {
    return device.validated;
  }

  private long createSet(MemoryStack stack, int[] bindingTypes) {
    var bindings = VkDescriptorSetLayoutBinding.calloc(bindingTypes.length, stack);
    for (int i = 0; i < bindingTypes.length; i++) {
      bindings
          .get(i)
          .binding(i)
          .descriptorType(bindingTypes[i])
          .descriptorCount(1)
          .stageFlags(STAGES);
    }
    var info = VkDescriptorSetLayoutCreateInfo.calloc(stack).sType$Default().pBindings(bindings);
    long set =
        device.create(
            VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT,
            "set layout",
            "vkCreateDescriptorSetLayout",
            out -> vkCreateDescriptorSetLayout(device.handle(), info, null, out));
    owner.onClose(() -> vkDestroyDescriptorSetLayout(device.handle(), set, null));
    return set;
  }

  @Override
  public void close() {
    owner.close();
  }
}
