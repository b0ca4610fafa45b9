package dev.gatun.render.vk;

import static dev.gatun.render.vk.VkResults.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.KHRSurface.*;
import static org.lwjgl.vulkan.KHRSwapchain.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.error.RenderError;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkExtent2D;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPresentInfoKHR;
import org.lwjgl.vulkan.VkSemaphoreCreateInfo;
import org.lwjgl.vulkan.VkSurfaceCapabilitiesKHR;
import org.lwjgl.vulkan.VkSurfaceFormatKHR;
import org.lwjgl.vulkan.VkSwapchainCreateInfoKHR;

/**
 * Shows finished frames on a surface, and rebuilds itself when that changes.
 *
 * <p>It never waits long for a display, so that a program goes on while its window is hidden. On
 * Wayland, presenting with FIFO waits for the compositor's frame callback, which a hidden window
 * does not get. There it presents with MAILBOX, and waits for that callback itself.
 */
public final class Swapchain implements Owned {
  /** Longer than any display takes to refresh. */
  private static final long PATIENCE_NANOS = 50_000_000;

  private final Device device;
  private final long surface;
  private final boolean vsync;
  private final @Nullable FrameCallbacks callbacks;
  private final Owner current = new Owner();
  private final IntBuffer index = BufferUtils.createIntBuffer(1);
  private long handle;
  private long acquired;
  private long[] images = {};
  private long[] finished = {};
  private int mode;
  private int width;
  private int height;
  private GpuImage.@Nullable Spec builtFor;

  /** Creates nothing until the first frame. Only Wayland has {@code callbacks}. */
  public Swapchain(Device device, long surface, boolean vsync, @Nullable FrameCallbacks callbacks) {
    this.callbacks = callbacks;
    this.device = device;
    this.surface = surface;
    this.vsync = vsync;
  }

  /** Submits the recorded commands and shows {@code frame}, if the surface can take it now. */
  public void submit(Recorder recorder, GpuImage frame) {
    // Not every window system reports a resize through acquire or present.
    if (!frame.spec.equals(builtFor)) {
      rebuild(frame.spec);
    }
    if (builtFor == null || !acquire()) {
      recorder.submit();
      return;
    }
    long image = images[index.get(0)];
    long signal = finished[index.get(0)];
    int color = VK_IMAGE_ASPECT_COLOR_BIT;
    recorder.transition(image, color, 0, 1, ImageUse.PRESENT, ImageUse.DESTINATION, false);
    BatchedTransfers.blit(recorder, frame, 0, image, 0, width, height);
    recorder.transition(image, color, 0, 1, ImageUse.DESTINATION, ImageUse.PRESENT, true);
    recorder.submit(acquired, signal);
    if (callbacks != null && (vsync || mode == VK_PRESENT_MODE_FIFO_KHR)) {
      // The GPU draws meanwhile. A late frame is presented too, so that the newest is on show.
      callbacks.await(PATIENCE_NANOS);
      callbacks.request();
    }
    try (MemoryStack stack = stackPush()) {
      var info =
          VkPresentInfoKHR.calloc(stack)
              .sType$Default()
              .pWaitSemaphores(stack.longs(signal))
              .swapchainCount(1)
              .pSwapchains(stack.longs(handle))
              .pImageIndices(index);
      usable(vkQueuePresentKHR(device.queue(), info), "vkQueuePresentKHR");
    }
  }

  private boolean acquire() {
    // A driver that has only FIFO would wait without end, so it gets no frame before the callback.
    if (callbacks != null && mode == VK_PRESENT_MODE_FIFO_KHR && !callbacks.await(PATIENCE_NANOS)) {
      return false;
    }
    // A compositor may also keep all images of a hidden window.
    return usable(
        vkAcquireNextImageKHR(
            device.handle(), handle, PATIENCE_NANOS, acquired, VK_NULL_HANDLE, index),
        "vkAcquireNextImageKHR");
  }

  private boolean usable(int result, String call) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
      builtFor = null;
      return result == VK_SUBOPTIMAL_KHR;
    }
    return check(result, call) == VK_SUCCESS;
  }

  private void rebuild(GpuImage.Spec frame) {
    close();
    if (callbacks != null) {
      // A compositor may hold its callbacks back until it has a frame of the new size.
      callbacks.cancel();
    }
    VkDevice vk = device.handle();
    try (MemoryStack stack = stackPush()) {
      var offer = VkSurfaceCapabilitiesKHR.calloc(stack);
      check(
          vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.adapter().handle(), surface, offer),
          "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
      width = offer.currentExtent().width();
      height = offer.currentExtent().height();
      if (width == -1) {
        VkExtent2D least = offer.minImageExtent();
        VkExtent2D most = offer.maxImageExtent();
        width = Math.clamp(frame.width(), least.width(), most.width());
        height = Math.clamp(frame.height(), least.height(), most.height());
      }
      if (width == 0 || height == 0) {
        return;
      }
      mode = presentMode();
      int most = offer.maxImageCount() == 0 ? Integer.MAX_VALUE : offer.maxImageCount();
      var info =
          VkSwapchainCreateInfoKHR.calloc(stack)
              .sType$Default()
              .surface(surface)
              .minImageCount(Math.min(offer.minImageCount() + 1, most))
              .imageFormat(format(stack, offer))
              .imageColorSpace(VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
              .imageArrayLayers(1)
              .imageUsage(VK_IMAGE_USAGE_TRANSFER_DST_BIT)
              .preTransform(offer.currentTransform())
              .compositeAlpha(Integer.lowestOneBit(offer.supportedCompositeAlpha()))
              .presentMode(mode)
              .clipped(true);
      info.imageExtent().set(width, height);
      handle =
          device.create(
              VK_OBJECT_TYPE_SWAPCHAIN_KHR,
              "swapchain",
              "vkCreateSwapchainKHR",
              out -> vkCreateSwapchainKHR(vk, info, null, out));
      current.onClose(() -> vkDestroySwapchainKHR(vk, handle, null));
      int[] count = {0};
      check(vkGetSwapchainImagesKHR(vk, handle, count, null), "vkGetSwapchainImagesKHR");
      images = new long[count[0]];
      check(vkGetSwapchainImagesKHR(vk, handle, count, images), "vkGetSwapchainImagesKHR");
      acquired = semaphore(stack);
      // One for each image, since only acquiring an image again proves that its present has waited.
      finished = new long[images.length];
      Arrays.setAll(finished, i -> semaphore(stack));
      builtFor = frame;
    }
  }

  private int format(MemoryStack stack, VkSurfaceCapabilitiesKHR offer) {
    String call = "vkGetPhysicalDeviceSurfaceFormatsKHR";
    Adapter adapter = device.adapter();
    int[] count = {0};
    check(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter.handle(), surface, count, null), call);
    var formats = VkSurfaceFormatKHR.calloc(count[0], stack);
    check(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter.handle(), surface, count, formats), call);
    for (VkSurfaceFormatKHR offered : formats) {
      int format = offered.format();
      if ((format == VK_FORMAT_B8G8R8A8_SRGB || format == VK_FORMAT_R8G8B8A8_SRGB)
          && offered.colorSpace() == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR
          && (offer.supportedUsageFlags() & VK_IMAGE_USAGE_TRANSFER_DST_BIT) != 0) {
        return format;
      }
    }
    throw RenderError.NO_DISPLAY.exception(
        adapter.name()
            + " cannot copy 8-bit sRGB frames to this display. Choose another device or render"
            + " without a window.");
  }

  private int presentMode() {
    String call = "vkGetPhysicalDeviceSurfacePresentModesKHR";
    VkPhysicalDevice physical = device.adapter().handle();
    int[] count = {0};
    check(vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, count, null), call);
    int[] modes = new int[count[0]];
    check(vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, count, modes), call);
    if (vsync && callbacks == null) {
      return VK_PRESENT_MODE_FIFO_KHR;
    }
    return Arrays.stream(modes)
        .filter(m -> m == VK_PRESENT_MODE_MAILBOX_KHR || m == VK_PRESENT_MODE_IMMEDIATE_KHR)
        .max()
        .orElse(VK_PRESENT_MODE_FIFO_KHR);
  }

  private long semaphore(MemoryStack stack) {
    var info = VkSemaphoreCreateInfo.calloc(stack).sType$Default();
    long semaphore =
        device.create(
            VK_OBJECT_TYPE_SEMAPHORE,
            "swapchain",
            "vkCreateSemaphore",
            out -> vkCreateSemaphore(device.handle(), info, null, out));
    current.onClose(() -> vkDestroySemaphore(device.handle(), semaphore, null));
    return semaphore;
  }

  @Override
  public void close() {
    device.waitIdle();
    current.close();
    builtFor = null;
  }
}
