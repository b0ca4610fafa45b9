package dev.gatun.render.vk;

import static dev.gatun.render.vk.VkResults.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocatorCreateInfo;
import org.lwjgl.util.vma.VmaVulkanFunctions;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VkDebugUtilsObjectNameInfoEXT;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDevicePortabilitySubsetFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueue;

/** The logical device with its one queue and its VMA allocator. */
public final class Device implements Owned {
  private static final String PORTABILITY = "VK_KHR_portability_subset";

  private final Adapter adapter;
  final boolean validated;
  private final VkDevice handle;
  private final VkQueue queue;
  private final long allocator;

  /**
   * Opens {@code adapter}.
   *
   * @param memoryBudget the most bytes to allocate from any one heap, or 0 for no limit
   */
  public Device(Instance instance, Adapter adapter, boolean presents, long memoryBudget) {
    this.adapter = adapter;
    validated = instance.validating();
    try (MemoryStack stack = stackPush()) {
      List<String> extensions = new ArrayList<>(List.of(Adapter.IMPORT_EXTENSION, PORTABILITY));
      extensions.retainAll(adapter.extensions());
      if (presents) {
        extensions.add(KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME);
      }
      var queues =
          VkDeviceQueueCreateInfo.calloc(1, stack)
              .sType$Default()
              .queueFamilyIndex(adapter.queueFamily())
              .pQueuePriorities(stack.floats(1));
      var info =
          VkDeviceCreateInfo.calloc(stack)
              .sType$Default()
              .pQueueCreateInfos(queues)
              .ppEnabledExtensionNames(Instance.names(stack, extensions))
              .pEnabledFeatures(
                  VkPhysicalDeviceFeatures.calloc(stack)
                      .multiDrawIndirect(true)
                      .drawIndirectFirstInstance(true)
                      .dualSrcBlend(adapter.limits().dualSourceBlending())
                      .samplerAnisotropy(adapter.limits().anisotropy() > 0))
              .pNext(
                  VkPhysicalDeviceVulkan12Features.calloc(stack)
                      .sType$Default()
                      .drawIndirectCount(adapter.limits().countedDraws() > 0))
              .pNext(
                  VkPhysicalDeviceVulkan13Features.calloc(stack)
                      .sType$Default()
                      .dynamicRendering(true)
                      .synchronization2(true));
      if (extensions.contains(PORTABILITY)) {
        // Shadow maps need comparison samplers, which such devices offer as a feature.
        var subset = VkPhysicalDevicePortabilitySubsetFeaturesKHR.calloc(stack).sType$Default();
        vkGetPhysicalDeviceFeatures2(
            adapter.handle(),
            VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(subset));
        info.pNext(subset);
      }
      PointerBuffer created = stack.mallocPointer(1);
      check(vkCreateDevice(adapter.handle(), info, null, created), "vkCreateDevice");
      handle = new VkDevice(created.get(0), adapter.handle(), info, VK_API_VERSION_1_3);
      vkGetDeviceQueue(handle, adapter.queueFamily(), 0, created);
      queue = new VkQueue(created.get(0), handle);

      var allocatorInfo =
          VmaAllocatorCreateInfo.calloc(stack)
              .instance(instance.handle())
              .physicalDevice(adapter.handle())
              .device(handle)
              .vulkanApiVersion(VK_API_VERSION_1_1)
              .pVulkanFunctions(VmaVulkanFunctions.calloc(stack).set(instance.handle(), handle));
      if (memoryBudget > 0) {
        long[] limits = new long[VK_MAX_MEMORY_HEAPS];
        Arrays.fill(limits, memoryBudget);
        allocatorInfo.pHeapSizeLimit(stack.longs(limits));
      }
      int result = vmaCreateAllocator(allocatorInfo, created);
      if (result != VK_SUCCESS) {
        vkDestroyDevice(handle, null);
      }
      check(result, "vmaCreateAllocator");
      allocator = created.get(0);
    }
  }

  /** Returns the physical device. */
  public Adapter adapter() {
    return adapter;
  }

  /** Returns the handle. */
  public VkDevice handle() {
    return handle;
  }

  VkQueue queue() {
    return queue;
  }

  long allocator() {
    return allocator;
  }

  /** Runs a {@code vkCreate} call, checks its result and names the object for validation. */
  long create(int objectType, String name, String call, ToIntFunction<LongBuffer> creator) {
    try (MemoryStack stack = stackPush()) {
      LongBuffer created = stack.mallocLong(1);
      VkResults.check(creator.applyAsInt(created), call + " (" + name + ")");
      if (validated) {
        var info =
            VkDebugUtilsObjectNameInfoEXT.calloc(stack)
                .sType$Default()
                .objectType(objectType)
                .objectHandle(created.get(0))
                .pObjectName(stack.UTF8(name));
        check(
            EXTDebugUtils.vkSetDebugUtilsObjectNameEXT(handle, info),
            "vkSetDebugUtilsObjectNameEXT");
      }
      return created.get(0);
    }
  }

  /** Waits for all work. A lost device counts as idle, so that it can still be torn down. */
  public void waitIdle() {
    int result = vkDeviceWaitIdle(handle);
    if (result != VK_ERROR_DEVICE_LOST) {
      check(result, "vkDeviceWaitIdle");
    }
  }

  @Override
  public void close() {
    vmaDestroyAllocator(allocator);
    vkDestroyDevice(handle, null);
  }
}
