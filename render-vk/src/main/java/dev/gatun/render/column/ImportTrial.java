package dev.gatun.render.column;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.memory.Slab;
import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.ImportedBuffer;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Pipeline;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Shows that a device reads imported memory in place. A driver could also accept an import and then
 * read a copy, or a stale cache.
 *
 * <p>It does what frames do with a slab: the CPU writes between submissions, with no flush and no
 * barrier, and a shader reads a storage buffer through a descriptor that was written once.
 */
final class ImportTrial {
  private static final int WORDS = Slab.ALIGNMENT / Integer.BYTES;
  private static final int GROUP_SIZE = 64;

  /** The first finds a copy made on import, and the second what the first left in a cache. */
  private static final int ROUNDS = 2;

  private ImportTrial() {}

  /** Returns if the device passes, and otherwise throws as {@link ImportedBuffer} does. */
  static void run(Device device) {
    String name = "the trial's memory";
    try (Arena arena = Arena.ofConfined();
        Owner owner = new Owner()) {
      MemorySegment slab = arena.allocate(Slab.ALIGNMENT, Slab.ALIGNMENT);
      ImportedBuffer imported = owner.own(new ImportedBuffer(device, name, slab));
      GpuBuffer seen =
          owner.own(
              new GpuBuffer(
                  device,
                  "the trial's result",
                  slab.byteSize(),
                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                  GpuBuffer.Memory.READBACK));
      int storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
      var layout = owner.own(new PipelineLayout(device, new int[] {storage, storage}));
      var set = owner.own(new DescriptorSet(layout, 0, "trial"));
      set.write(0, imported.handle());
      set.write(1, seen.handle());
      Pipeline read = owner.own(Pipeline.compute(layout, "trial", Shader.TRIAL_COMP.code()));
      Recorder recorder = owner.own(new Recorder(device, "trial"));

      for (int round = 1; round <= ROUNDS; round++) {
        for (int i = 0; i < WORDS; i++) {
          slab.setAtIndex(JAVA_INT, i, round * WORDS + i);
        }
        recorder.begin();
        recorder.bind(read);
        recorder.bind(VK_PIPELINE_BIND_POINT_COMPUTE, set);
        vkCmdDispatch(recorder.handle(), WORDS / GROUP_SIZE, 1, 1);
        recorder.barrier(VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_2_HOST_BIT);
        recorder.submit();
        recorder.finish();
        if (seen.mapped().mismatch(slab) >= 0) {
          throw ImportedBuffer.refused(device, "in a trial, it missed what the CPU wrote later");
        }
      }
    }
  }
}
