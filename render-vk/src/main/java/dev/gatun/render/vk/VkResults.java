package dev.gatun.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.error.GatunException;
import dev.gatun.render.error.RenderError;
import org.lwjgl.vulkan.KHRSurface;

/** Turns Vulkan's result codes into errors that name the call. */
public final class VkResults {
  private VkResults() {}

  /** Throws if {@code result} is an error, and otherwise returns it. */
  public static int check(int result, String call) {
    if (result >= VK_SUCCESS) {
      return result;
    }
    throw switch (result) {
      case VK_ERROR_INCOMPATIBLE_DRIVER -> noDriver(call + " found no Vulkan driver");
      case VK_ERROR_DEVICE_LOST ->
          RenderError.DEVICE_LOST.exception(
              call
                  + " reports that the device was lost. The world is unharmed:"
                  + " close this renderer and create another.");
      case VK_ERROR_OUT_OF_DEVICE_MEMORY, VK_ERROR_OUT_OF_HOST_MEMORY ->
          RenderError.OUT_OF_GPU_MEMORY.exception(
              call
                  + " ran out of "
                  + (result == VK_ERROR_OUT_OF_HOST_MEMORY ? "driver" : "GPU")
                  + " memory. Draw fewer entities, use a smaller picture or turn MSAA off.");
      case KHRSurface.VK_ERROR_SURFACE_LOST_KHR ->
          RenderError.NO_DISPLAY.exception(
              call + " lost the window's surface. Close this renderer and create another.");
      default ->
          RenderError.VULKAN_FAILED.exception(
              call + " failed with VkResult " + result + ". Turn validation on to learn more.");
    };
  }

  static GatunException noDriver(String cause) {
    return RenderError.NO_DRIVER.exception(
        cause
            + ". Install your GPU's driver, or the software driver lavapipe"
            + " (on Debian: libvulkan1 and mesa-vulkan-drivers).");
  }
}
