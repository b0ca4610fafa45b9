package dev.gatun.render.vk;

import static dev.gatun.render.vk.VkResults.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDependencyInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier2;
import org.lwjgl.vulkan.VkImageSubresourceRange;
import org.lwjgl.vulkan.VkMemoryBarrier2;
import org.lwjgl.vulkan.VkSubmitInfo;

/**
 * A command buffer with its fence: record, submit, wait, and record again.
 *
 * <p>Only {@link #await} may be called from other threads. Structures are kept between calls, so
 * that recording makes no garbage.
 */
public final class Recorder implements Owned {
  private final Owner owner = new Owner();
  private final Device device;
  private final long pool;
  private final long fence;
  private final VkCommandBuffer handle;

  private final VkCommandBufferBeginInfo beginInfo =
      VkCommandBufferBeginInfo.create()
          .sType$Default()
          .flags(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
  private final VkMemoryBarrier2.Buffer memoryBarrier = VkMemoryBarrier2.create(1).sType$Default();
  private final VkDependencyInfo memoryDependency =
      VkDependencyInfo.create().sType$Default().pMemoryBarriers(memoryBarrier);
  private final VkImageMemoryBarrier2.Buffer imageBarrier =
      VkImageMemoryBarrier2.create(1)
          .sType$Default()
          .srcQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
          .dstQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED);
  private final VkImageSubresourceRange imageRange = imageBarrier.subresourceRange();
  private final VkDependencyInfo imageDependency =
      VkDependencyInfo.create().sType$Default().pImageMemoryBarriers(imageBarrier);
  private final VkBufferCopy region = VkBufferCopy.create();
  private final VkBufferCopy.Buffer regions = VkBufferCopy.create(256);
  private final VkSubmitInfo submitInfo = VkSubmitInfo.create().sType$Default();
  private final PointerBuffer submitted = BufferUtils.createPointerBuffer(1);
  // Arguments by reference. LWJGL would make garbage each time it took a NIO buffer's address.
  private final PointerBuffer handleAndZero = BufferUtils.createPointerBuffer(2);
  private final ByteBuffer pushed = BufferUtils.createByteBuffer(PipelineLayout.PUSH_BYTES);
  private final long pushedAddress = MemoryUtil.memAddress(pushed);
  private boolean pending;
  private boolean lost;

  /** Creates an idle recorder. */
  public Recorder(Device device, String name) {
    this.device = device;
    VkDevice vk = device.handle();
    try (MemoryStack stack = stackPush()) {
      var poolInfo =
          VkCommandPoolCreateInfo.calloc(stack)
              .sType$Default()
              .queueFamilyIndex(device.adapter().queueFamily());
      pool =
          device.create(
              VK_OBJECT_TYPE_COMMAND_POOL,
              name,
              "vkCreateCommandPool",
              out -> vkCreateCommandPool(vk, poolInfo, null, out));
      var fenceInfo = VkFenceCreateInfo.calloc(stack).sType$Default();
      fence =
          device.create(
              VK_OBJECT_TYPE_FENCE,
              name,
              "vkCreateFence",
              out -> vkCreateFence(vk, fenceInfo, null, out));
      var info =
          VkCommandBufferAllocateInfo.calloc(stack)
              .sType$Default()
              .commandPool(pool)
              .commandBufferCount(1);
      PointerBuffer allocated = stack.mallocPointer(1);
      check(vkAllocateCommandBuffers(vk, info, allocated), "vkAllocateCommandBuffers");
      handle = new VkCommandBuffer(allocated.get(0), vk);
      submitInfo.pCommandBuffers(submitted.put(0, handle));
    }
    owner.onClose(() -> vkDestroyCommandPool(vk, pool, null));
    owner.onClose(() -> vkDestroyFence(vk, fence, null));
  }

  /** Returns the command buffer. */
  public VkCommandBuffer handle() {
    return handle;
  }

  /** Waits for the last submission, and starts recording afresh. */
  public void begin() {
    finish();
    check(vkResetCommandPool(device.handle(), pool, 0), "vkResetCommandPool");
    check(vkBeginCommandBuffer(handle, beginInfo), "vkBeginCommandBuffer");
  }

  /** Submits what was recorded. */
  public void submit() {
    submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
  }

  /** Submits, with transfers held back until {@code wait} signals, unless that is null. */
  synchronized void submit(long wait, long signal) {
    check(vkEndCommandBuffer(handle), "vkEndCommandBuffer");
    check(nvkResetFences(device.handle(), 1, pointerTo(fence)), "vkResetFences");
    try (MemoryStack stack = stackPush()) {
      submitInfo.waitSemaphoreCount(0).pSignalSemaphores(null);
      if (wait != VK_NULL_HANDLE) {
        submitInfo
            .waitSemaphoreCount(1)
            .pWaitSemaphores(stack.longs(wait))
            .pWaitDstStageMask(stack.ints(VK_PIPELINE_STAGE_TRANSFER_BIT))
            .pSignalSemaphores(stack.longs(signal));
      }
      check(vkQueueSubmit(device.queue(), submitInfo, fence), "vkQueueSubmit");
    }
    pending = true;
  }

  /** Waits until the GPU reads nothing more. A lost device is reported by {@link #finish}. */
  public synchronized void await() {
    if (pending) {
      int result = vkWaitForFences(device.handle(), fence, true, -1L);
      lost = result == VK_ERROR_DEVICE_LOST;
      if (!lost) {
        check(result, "vkWaitForFences");
      }
      pending = false;
    }
  }

  /** Waits for the last submission, and throws if it did not complete. */
  public synchronized void finish() {
    await();
    if (lost) {
      VkResults.check(VK_ERROR_DEVICE_LOST, "vkWaitForFences");
    }
  }

  /** Makes all writes of the stages {@code from} visible to the stages {@code to}. */
  public void barrier(long from, long to) {
    memoryBarrier
        .srcStageMask(from)
        .srcAccessMask(VK_ACCESS_2_MEMORY_WRITE_BIT)
        .dstStageMask(to)
        .dstAccessMask(VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
    vkCmdPipelineBarrier2(handle, memoryDependency);
  }

  /** Readies an image for its next use, keeping its contents. */
  public void prepare(GpuImage image, ImageUse use) {
    transition(image.handle, image.aspect, 0, image.spec.levels(), image.use, use, true);
    image.use = use;
  }

  /** Readies an image to be overwritten. */
  public void discard(GpuImage image, ImageUse use) {
    transition(image.handle, image.aspect, 0, image.spec.levels(), image.use, use, false);
    image.use = use;
  }

  void transition(
      long image, int aspect, int level, int levels, ImageUse from, ImageUse to, boolean keep) {
    imageBarrier
        .image(image)
        .srcStageMask(from.stages)
        .srcAccessMask(from.accesses)
        .oldLayout(keep ? from.layout : VK_IMAGE_LAYOUT_UNDEFINED)
        .dstStageMask(to.stages)
        .dstAccessMask(to.accesses)
        .newLayout(to.layout);
    imageRange.set(aspect, level, levels, 0, VK_REMAINING_ARRAY_LAYERS);
    vkCmdPipelineBarrier2(handle, imageDependency);
  }

  /** Copies bytes between buffers. */
  public void copy(GpuBuffer from, long fromOffset, GpuBuffer to, long toOffset, long bytes) {
    region.set(fromOffset, toOffset, bytes);
    nvkCmdCopyBuffer(handle, from.handle(), to.handle(), 1, region.address());
  }

  /** Copies some pairs of an offset and a length to the same offsets of another buffer. */
  public void copy(GpuBuffer from, GpuBuffer to, long[] ranges, int first, int end) {
    for (int i = first; i < end; ) {
      int count = 0;
      for (; count < regions.capacity() && i < end; count++, i++) {
        regions
            .position(count)
            .srcOffset(ranges[2 * i])
            .dstOffset(ranges[2 * i])
            .size(ranges[2 * i + 1]);
      }
      nvkCmdCopyBuffer(handle, from.handle(), to.handle(), count, regions.address(0));
    }
  }

  /** Binds a pipeline. */
  public void bind(Pipeline pipeline) {
    vkCmdBindPipeline(handle, pipeline.bindPoint, pipeline.handle);
  }

  /** Binds a set at its own number, for a {@code VkPipelineBindPoint}. */
  public void bind(int bindPoint, DescriptorSet set) {
    nvkCmdBindDescriptorSets(
        handle, bindPoint, set.layout.handle, set.index, 1, pointerTo(set.handle), 0, 0);
  }

  /** Binds a vertex buffer. */
  public void bindVertices(int binding, GpuBuffer buffer) {
    nvkCmdBindVertexBuffers(
        handle, binding, 1, pointerTo(buffer.handle()), handleAndZero.address(1));
  }

  /** Sets all push constants. */
  public void push(PipelineLayout layout, ByteBuffer values) {
    pushed.put(0, values, 0, PipelineLayout.PUSH_BYTES);
    nvkCmdPushConstants(
        handle, layout.handle, PipelineLayout.STAGES, 0, PipelineLayout.PUSH_BYTES, pushedAddress);
  }

  // Safety: the buffer lives as long as this recorder, and Vulkan reads it only during the call.
  private long pointerTo(long value) {
    return handleAndZero.put(0, value).address(0);
  }

  @Override
  public void close() {
    await();
    owner.close();
  }
}
