package dev.gatun.examples.rendering;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkSubmitInfo;

/** Stands for the Vulkan code that a program already has. It takes the first device and queue. */
final class CallersGpu implements AutoCloseable {
  private final VkInstance instance;
  private final VkQueue queue;
  private final long[] pool = {0};
  private final long[] fence = {0};
  final VkDevice device;
  final VkCommandBuffer commands;

  CallersGpu() {
    try (MemoryStack stack = stackPush()) {
      PointerBuffer handle = stack.mallocPointer(1);
      var application =
          VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK_API_VERSION_1_1);
      var instanceInfo =
          VkInstanceCreateInfo.calloc(stack).sType$Default().pApplicationInfo(application);
      check(vkCreateInstance(instanceInfo, null, handle));
      instance = new VkInstance(handle.get(0), instanceInfo);
      check(vkEnumeratePhysicalDevices(instance, stack.ints(1), handle));
      var physical = new VkPhysicalDevice(handle.get(0), instance);

      var deviceInfo =
          VkDeviceCreateInfo.calloc(stack)
              .sType$Default()
              .pQueueCreateInfos(
                  VkDeviceQueueCreateInfo.calloc(1, stack)
                      .sType$Default()
                      .pQueuePriorities(stack.floats(1)))
              .ppEnabledExtensionNames(stack.pointers(stack.UTF8("VK_EXT_external_memory_host")));
      check(vkCreateDevice(physical, deviceInfo, null, handle));
      device = new VkDevice(handle.get(0), physical, deviceInfo);
      vkGetDeviceQueue(device, 0, 0, handle);
      queue = new VkQueue(handle.get(0), device);

      check(vkCreateFence(device, VkFenceCreateInfo.calloc(stack).sType$Default(), null, fence));
      check(
          vkCreateCommandPool(
              device, VkCommandPoolCreateInfo.calloc(stack).sType$Default(), null, pool));
      var wanted = VkCommandBufferAllocateInfo.calloc(stack).sType$Default().commandPool(pool[0]);
      check(vkAllocateCommandBuffers(device, wanted.commandBufferCount(1), handle));
      commands = new VkCommandBuffer(handle.get(0), device);
    }
  }

  static void check(int result) {
    if (result < VK_SUCCESS) {
      throw new IllegalStateException("Vulkan failed with " + result);
    }
  }

  void begin() {
    check(vkResetCommandPool(device, pool[0], 0));
    check(vkBeginCommandBuffer(commands, VkCommandBufferBeginInfo.create().sType$Default()));
  }

  void submit() {
    try (MemoryStack stack = stackPush()) {
      var toHost =
          VkMemoryBarrier.calloc(1, stack)
              .sType$Default()
              .srcAccessMask(VK_ACCESS_TRANSFER_WRITE_BIT)
              .dstAccessMask(VK_ACCESS_HOST_READ_BIT);
      vkCmdPipelineBarrier(
          commands,
          VK_PIPELINE_STAGE_TRANSFER_BIT,
          VK_PIPELINE_STAGE_HOST_BIT,
          0,
          toHost,
          null,
          null);
      check(vkEndCommandBuffer(commands));
      check(vkResetFences(device, fence));
      var info =
          VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(commands));
      check(vkQueueSubmit(queue, info, fence[0]));
    }
  }

  void awaitFence() {
    check(vkWaitForFences(device, fence, true, -1L));
  }

  @Override
  public void close() {
    vkDestroyCommandPool(device, pool[0], null);
    vkDestroyFence(device, fence[0], null);
    vkDestroyDevice(device, null);
    vkDestroyInstance(instance, null);
  }
}
