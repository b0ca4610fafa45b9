package dev.gatun.render.vk;

import static dev.gatun.render.vk.VkResults.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.error.RenderError;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRSurface;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkFormatProperties;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceDriverProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceExternalMemoryHostPropertiesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceMaintenance3Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceMaintenance4Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/**
 * A physical device, and what the renderer needs to know of it.
 *
 * @param queueFamily a family that draws, computes and, given a surface, presents
 * @param importAlignment what host memory must be aligned to, or 0 if it cannot be imported
 * @param lacks why the renderer cannot use the device, or empty
 */
public record Adapter(
    VkPhysicalDevice handle,
    String name,
    int type,
    int queueFamily,
    Set<String> extensions,
    Limits limits,
    long importAlignment,
    List<String> lacks) {

  static final String IMPORT_EXTENSION = "VK_EXT_external_memory_host";
  // Of all sets of the renderer's layout.
  static final int STORAGE_BUFFERS = 12;

  /** Device limits; {@code anisotropy} and {@code countedDraws} are 0 if the feature is missing. */
  public record Limits(
      int imageSize,
      long storageBytes,
      long bufferBytes,
      int sampleCounts,
      float anisotropy,
      int drawCount,
      int countedDraws,
      boolean dualSourceBlending) {}

  /** Lists the instance's devices. A surface of 0 means that nothing will be presented. */
  public static List<Adapter> list(Instance instance, long surface) {
    try (MemoryStack stack = stackPush()) {
      IntBuffer count = stack.callocInt(1);
      int result = vkEnumeratePhysicalDevices(instance.handle(), count, null);
      if (result == VK_ERROR_INITIALIZATION_FAILED || count.get(0) == 0) {
        throw VkResults.noDriver("No Vulkan driver offers a device");
      }
      PointerBuffer handles = stack.mallocPointer(count.get(0));
      check(
          vkEnumeratePhysicalDevices(instance.handle(), count, handles),
          "vkEnumeratePhysicalDevices");
      List<Adapter> adapters = new ArrayList<>();
      for (int i = 0; i < count.get(0); i++) {
        adapters.add(describe(new VkPhysicalDevice(handles.get(i), instance.handle()), surface));
      }
      return adapters;
    }
  }

  /**
   * Picks the usable device of this name, or else the most capable whose name contains it, in any
   * case.
   */
  public static Adapter choose(List<Adapter> adapters, String wanted) {
    String part = wanted.toLowerCase(Locale.ROOT);
    return adapters.stream()
        .filter(a -> a.lacks.isEmpty() && a.name.toLowerCase(Locale.ROOT).contains(part))
        .min(
            Comparator.comparing((Adapter a) -> !a.name.equalsIgnoreCase(wanted))
                .thenComparingInt(Adapter::rank))
        .orElseThrow(() ->
            RenderError.NO_DEVICE.exception(
                (wanted.isEmpty()
                        ? "No device is usable; update the driver."
                        : "No usable device has \"" + wanted + "\" in its name.")
                    + " Found: "
                    + adapters.stream()
                        .map(a -> a.name + (a.lacks.isEmpty() ? "" : ", which lacks " + a.lacks))
                        .collect(Collectors.joining("; "))));
  }

  /** Returns whether the driver draws on the CPU. */
  public boolean software() {
    return type == VK_PHYSICAL_DEVICE_TYPE_CPU;
  }

  /** Returns whether the device reads host memory as fast as its own. */
  public boolean sharesMemory() {
    return software() || type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  }

  /** Returns the type in words. */
  public String kind() {
    return switch (type) {
      case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU -> "discrete GPU";
      case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU -> "integrated GPU";
      case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU -> "virtual GPU";
      case VK_PHYSICAL_DEVICE_TYPE_CPU -> "software";
      default -> "other";
    };
  }

  /** Returns the driver's name and version, and its version of Vulkan. */
  public String driver() {
    try (MemoryStack stack = stackPush()) {
      var all = VkPhysicalDeviceProperties2.calloc(stack).sType$Default();
      vkGetPhysicalDeviceProperties(handle, all.properties());
      int api = all.properties().apiVersion();
      String driver = "version 0x" + Integer.toHexString(all.properties().driverVersion());
      if (api >= VK_API_VERSION_1_2) {
        var named = VkPhysicalDeviceDriverProperties.calloc(stack).sType$Default();
        vkGetPhysicalDeviceProperties2(handle, all.pNext(named));
        driver = (named.driverNameString() + " " + named.driverInfoString()).strip();
      }
      return "%s, Vulkan %s.%s.%s"
          .formatted(
              driver,
              VK_API_VERSION_MAJOR(api),
              VK_API_VERSION_MINOR(api),
              VK_API_VERSION_PATCH(api));
    }
  }

  /** Returns whether optimally tiled images of {@code format} have all {@code features}. */
  public boolean supports(int format, int features) {
    try (MemoryStack stack = stackPush()) {
      var properties = VkFormatProperties.calloc(stack);
      vkGetPhysicalDeviceFormatProperties(handle, format, properties);
      return (properties.optimalTilingFeatures() & features) == features;
    }
  }

  private int rank() {
    return switch (type) {
      case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU -> 0;
      case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU -> 1;
      case VK_PHYSICAL_DEVICE_TYPE_CPU -> 3;
      default -> 2;
    };
  }

  private static Adapter describe(VkPhysicalDevice device, long surface) {
    try (MemoryStack stack = stackPush()) {
      var properties = VkPhysicalDeviceProperties.calloc(stack);
      vkGetPhysicalDeviceProperties(device, properties);
      var features = VkPhysicalDeviceFeatures.calloc(stack);
      vkGetPhysicalDeviceFeatures(device, features);
      Set<String> extensions = extensionsOf(device);
      int family = queueFamily(stack, device, surface);

      List<String> lacks = new ArrayList<>();
      if (properties.apiVersion() < VK_API_VERSION_1_3) {
        lacks.add("Vulkan 1.3");
      }
      if (!features.multiDrawIndirect() || !features.drawIndirectFirstInstance()) {
        lacks.add("multiDrawIndirect with drawIndirectFirstInstance");
      }
      if (Integer.compareUnsigned(
              properties.limits().maxPerStageDescriptorStorageBuffers(), STORAGE_BUFFERS)
          < 0) {
        lacks.add(STORAGE_BUFFERS + " storage buffers for a shader stage");
      }
      if (family < 0) {
        lacks.add("a queue for graphics and compute" + (surface == 0 ? "" : " that can present"));
      }
      if (surface != 0 && !extensions.contains(KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME)) {
        lacks.add("swapchains");
      }

      var host = VkPhysicalDeviceExternalMemoryHostPropertiesEXT.calloc(stack).sType$Default();
      var memory = VkPhysicalDeviceMaintenance3Properties.calloc(stack).sType$Default();
      var buffers = VkPhysicalDeviceMaintenance4Properties.calloc(stack).sType$Default();
      var newer = VkPhysicalDeviceVulkan12Features.calloc(stack).sType$Default();
      if (lacks.isEmpty()) {
        vkGetPhysicalDeviceFeatures2(
            device, VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(newer));
        var all =
            VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(memory).pNext(buffers);
        vkGetPhysicalDeviceProperties2(
            device, extensions.contains(IMPORT_EXTENSION) ? all.pNext(host) : all);
      }
      VkPhysicalDeviceLimits limits = properties.limits();
      int drawCount =
          limits.maxDrawIndirectCount() < 0 ? Integer.MAX_VALUE : limits.maxDrawIndirectCount();
      return new Adapter(
          device,
          properties.deviceNameString(),
          properties.deviceType(),
          family,
          extensions,
          new Limits(
              Math.min(
                  limits.maxImageDimension2D(),
                  Math.min(limits.maxFramebufferWidth(), limits.maxFramebufferHeight())),
              Integer.toUnsignedLong(limits.maxStorageBufferRange()),
              Math.min(
                  saturated(memory.maxMemoryAllocationSize()), saturated(buffers.maxBufferSize())),
              limits.framebufferColorSampleCounts() & limits.framebufferDepthSampleCounts(),
              features.samplerAnisotropy() ? limits.maxSamplerAnisotropy() : 0,
              drawCount,
              newer.drawIndirectCount() ? drawCount : 0,
              features.dualSrcBlend()),
          host.minImportedHostPointerAlignment(),
          lacks);
    }
  }

  private static long saturated(long unsigned) {
    return unsigned < 0 ? Long.MAX_VALUE : unsigned;
  }

  private static int queueFamily(MemoryStack stack, VkPhysicalDevice device, long surface) {
    IntBuffer count = stack.mallocInt(1);
    vkGetPhysicalDeviceQueueFamilyProperties(device, count, null);
    var families = VkQueueFamilyProperties.calloc(count.get(0), stack);
    vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
    int needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    IntBuffer presents = stack.ints(VK_TRUE);
    for (int i = 0; i < families.capacity(); i++) {
      if (surface != 0) {
        check(
            KHRSurface.vkGetPhysicalDeviceSurfaceSupportKHR(device, i, surface, presents),
            "vkGetPhysicalDeviceSurfaceSupportKHR");
      }
      if ((families.get(i).queueFlags() & needed) == needed && presents.get(0) == VK_TRUE) {
        return i;
      }
    }
    return -1;
  }

  private static Set<String> extensionsOf(VkPhysicalDevice device) {
    String call = "vkEnumerateDeviceExtensionProperties";
    int[] count = {0};
    check(vkEnumerateDeviceExtensionProperties(device, (String) null, count, null), call);
    // Hundreds of extensions would overflow LWJGL's stack.
    try (var found = VkExtensionProperties.calloc(count[0])) {
      check(vkEnumerateDeviceExtensionProperties(device, (String) null, count, found), call);
      return Instance.namesOf(found);
    }
  }
}
