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
  private void clearThenCopy(boolean withBarrier) {
    int storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    var layout = owner.own(new PipelineLayout(device, new int[] {storage, storage}));
    var set = owner.own(new DescriptorSet(layout, 0, "test"));
    int usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    var from = owner.own(new GpuBuffer(device, "from", 256, usage, GpuBuffer.Memory.DEVICE));
    var to = owner.own(new GpuBuffer(device, "to", 256, usage, GpuBuffer.Memory.DEVICE));
    set.write(0, from.handle());
    set.write(1, to.handle());
    Pipeline copy = owner.own(Pipeline.compute(layout, "copy", Shader.TRIAL_COMP.code()));
    owner
        .own(new BatchedTransfers(device))
        .run(commands -> {
          vkCmdFillBuffer(commands.handle(), to.handle(), 0, 256, 0);
          if (withBarrier) {
            commands.barrier(
                VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
          }
          commands.bind(copy);
          commands.bind(VK_PIPELINE_BIND_POINT_COMPUTE, set);
          vkCmdDispatch(commands.handle(), 1, 1, 1);
        });
  }

  @Test
  void synchronizationValidationSeesAPlantedHazard() {
    clearThenCopy(true);
    assertThat(messages).isEmpty();
    clearThenCopy(false);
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
