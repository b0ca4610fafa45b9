package dev.gatun.render;

import dev.gatun.error.GatunException;
import dev.gatun.render.library.LibrarySettings;
import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.Instance;
import java.util.List;

/**
 * A Vulkan device as its driver describes it, in words for a bug report.
 *
 * @param name what {@link RendererBuilder#device} takes
 * @param kind such as "discrete GPU" or "software"
 * @param driver the driver's name and version, and its version of Vulkan
 * @param lacks what the renderer needs and the device does not have; empty if it can render
 */
public record DeviceInfo(String name, String kind, String driver, List<String> lacks) {
  static {
    LibrarySettings.avoidUnsafe();
  }

  /** Copies the list. */
  public DeviceInfo {
    lacks = List.copyOf(lacks);
  }

  /**
   * Returns every device, also those that cannot render.
   *
   * @throws GatunException if there is no driver
   */
  public static List<DeviceInfo> all() {
    try (Instance instance = Instance.create(List.of(), null)) {
      return Adapter.list(instance, 0).stream()
          .map(a -> new DeviceInfo(a.name(), a.kind(), a.driver(), a.lacks()))
          .toList();
    }
  }
}
