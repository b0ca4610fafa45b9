package dev.gatun.render.vk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.shader.Shader;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DeviceTest {
  private final List<String> messages = new CopyOnWriteArrayList<>();
  private final Owner owner = new Owner();
  private final Instance instance = owner.own(Instance.create(List.of(), messages::add));
  private final Device device =
      owner.own(new Device(instance, Adapter.choose(Adapter.list(instance, 0), ""), false, 0));

  @AfterEach
  void close() {
    owner.close();
  }

  /** Clears the bins and then runs the renderer's scan shader on them, as a frame does. */
  private void clearThenScan(boolean withBarrier) {
    int storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    var layout =
        owner.own(
            new PipelineLayout(
                device, new int[] {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, storage, storage}));
    var set = owner.own(new DescriptorSet(layout, 0, "test"));
    int usage =
        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
            | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
            | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    var zeros = owner.own(new GpuBuffer(device, "zeros", 8192, usage, GpuBuffer.Memory.UPLOAD));
    zeros.mapped().fill((byte) 0);
    var bins = owner.own(new GpuBuffer(device, "bins", 64, usage, GpuBuffer.Memory.DEVICE));
    set.write(0, zeros.handle());
    set.write(1, zeros.handle());
    set.write(2, bins.handle());
    Pipeline scan = owner.own(Pipeline.compute(layout, "scan", Shader.SCAN_COMP.code()));
    owner
        .own(new BlockingTransfers(device))
        .run(commands -> {
          vkCmdFillBuffer(commands.handle(), bins.handle(), 0, 64, 0);
          if (withBarrier) {
            commands.barrier(
                VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
          }
          commands.bind(scan);
          commands.bind(VK_PIPELINE_BIND_POINT_COMPUTE, set);
          vkCmdDispatch(commands.handle(), 1, 1, 1);
        });
  }

  @Test
  void synchronizationValidationSeesAPlantedHazard() {
    clearThenScan(true);
    assertThat(messages).isEmpty();
    clearThenScan(false);
    assertThat(messages).isNotEmpty().allMatch(message -> message.matches("(?s).*_AFTER_WRITE.*"));
  }

  @Test
  void refusesAMisalignedImportThatTheDriverMightAccept() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment shifted = arena.allocate(2 << 16, 1 << 16).asSlice(8, 1 << 16);
      assertThatThrownBy(() -> new ImportedBuffer(device, "shifted", shifted).close())
          .hasMessageContainingAll("E708", "aligned");
    }
    assertThat(messages).isEmpty();
  }

  @Test
  void resultsBecomeErrorsThatNameTheCall() {
    assertThatThrownBy(() -> VkResults.check(VK_ERROR_DEVICE_LOST, "vkQueueSubmit"))
        .hasMessageContainingAll("E705", "vkQueueSubmit", "create another");
    assertThatThrownBy(() -> VkResults.check(VK_ERROR_UNKNOWN, "vkCreateImage"))
        .hasMessageContainingAll("E707", "vkCreateImage", "-13");
  }
}
