package dev.gatun.render.vk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.vulkan.VK13.*;

import java.util.List;
import org.junit.jupiter.api.Test;

class AdapterTest {
  @Test
  void aWholeNameSelectsThatDeviceThoughABetterOneContainsIt() {
    try (Instance instance = Instance.create(List.of(), null)) {
      Adapter real = Adapter.choose(Adapter.list(instance, 0), "");
      List<Adapter> both =
          List.of(
              like(real, "Graphics Pro", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU),
              like(real, "Graphics", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU));
      assertThat(Adapter.choose(both, "graphics").name()).isEqualTo("Graphics");
      assertThat(Adapter.choose(both, "graph").name()).isEqualTo("Graphics Pro");
    }
  }

  private static Adapter like(Adapter real, String name, int type) {
    return new Adapter(
        real.handle(),
        name,
        type,
        real.queueFamily(),
        real.extensions(),
        real.limits(),
        0,
        List.of());
  }
}
