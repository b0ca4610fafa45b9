package dev.gatun.render.vk;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** One descriptor set in a pool of its own. Write every binding: some drivers read unused ones. */
public final class DescriptorSet implements Owned {
  private final long pool;
  final PipelineLayout layout;
  final int index;
  final long handle;

  /** Allocates set number {@code index} of {@code layout}. */
  public DescriptorSet(PipelineLayout layout, int index, String name) {
    this.layout = layout;
    this.index = index;
    Device device = layout.device;
    try (MemoryStack stack = stackPush()) {
      int[] types = layout.types[index];
      var sizes = VkDescriptorPoolSize.calloc(types.length, stack);
      for (int i = 0; i < types.length; i++) {
        sizes.get(i).set(types[i], 1);
      }
      var poolInfo =
          VkDescriptorPoolCreateInfo.calloc(stack).sType$Default().maxSets(1).pPoolSizes(sizes);
      pool =
          device.create(
              VK_OBJECT_TYPE_DESCRIPTOR_POOL,
              name,
              "vkCreateDescriptorPool",
              out -> vkCreateDescriptorPool(device.handle(), poolInfo, null, out));
      var info =
          VkDescriptorSetAllocateInfo.calloc(stack)
              .sType$Default()
              .descriptorPool(pool)
              .pSetLayouts(stack.longs(layout.sets[index]));
      handle =
          device.create(
              VK_OBJECT_TYPE_DESCRIPTOR_SET,
              name,
              "vkAllocateDescriptorSets",
              out -> vkAllocateDescriptorSets(device.handle(), info, out));
    }
  }

  /** Points a binding at a whole buffer. No unfinished command buffer may have bound the set. */
  public void write(int binding, long buffer) {
    write(binding, buffer, 0, VK_WHOLE_SIZE);
  }

  /** Points it at a part of a buffer. Every device takes an offset that is a multiple of 256. */
  public void write(int binding, long buffer, long offset, long bytes) {
    try (MemoryStack stack = stackPush()) {
      var info = VkDescriptorBufferInfo.calloc(1, stack).buffer(buffer).offset(offset).range(bytes);
      vkUpdateDescriptorSets(
          layout.device.handle(), update(stack, binding).pBufferInfo(info), null);
    }
  }

  /** Points a binding at an image, which must be {@link ImageUse#SAMPLED} when it is read. */
  public void write(int binding, GpuImage image, Sampler sampler) {
    try (MemoryStack stack = stackPush()) {
      var info =
          VkDescriptorImageInfo.calloc(1, stack)
              .imageView(image.view)
              .sampler(sampler.handle)
              .imageLayout(ImageUse.SAMPLED.layout);
      vkUpdateDescriptorSets(layout.device.handle(), update(stack, binding).pImageInfo(info), null);
    }
  }

  private VkWriteDescriptorSet.Buffer update(MemoryStack stack, int binding) {
    return VkWriteDescriptorSet.calloc(1, stack)
        .sType$Default()
        .dstSet(handle)
        .dstBinding(binding)
        .descriptorCount(1)
        .descriptorType(layout.types[index][binding]);
  }

  @Override
  public void close() {
    vkDestroyDescriptorPool(layout.device.handle(), pool, null);
  }
}
