package dev.gatun.render.pass;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.column.LayerSpec;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GrowingBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Pipeline;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.util.List;
import org.lwjgl.vulkan.VkDrawIndexedIndirectCommand;

/** Sorts the visible entities of all mesh layers into indirect draws, on the GPU. */
final class Culling implements Owned {
  static final int FIRST_BIN = Integer.BYTES;
  static final int BIN_BYTES = VkDrawIndexedIndirectCommand.SIZEOF;

  private static final int INSTANCE_BYTES = 64;
  private static final long COMPUTE = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
  private static final long TRANSFER = VK_PIPELINE_STAGE_2_TRANSFER_BIT;

  private final Owner owner = new Owner();
  private final Adapter adapter;
  private final DescriptorSet frameSet;
  private final PipelineVariants scan;
  private final GpuBuffer visible;
  final GrowingBuffer bins;
  final GrowingBuffer instances;

  Culling(Device device, PipelineLayout layout, DescriptorSet frameSet) {
    adapter = device.adapter();
    this.frameSet = frameSet;
    int storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    int written = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    int binUsage =
        storage | written | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    bins = owner.own(new GrowingBuffer(device, "bins", binUsage, GpuBuffer.Memory.DEVICE));
    instances =
        owner.own(
            new GrowingBuffer(
                device,
                "instances",
                storage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                GpuBuffer.Memory.DEVICE));
    visible =
        owner.own(
            new GpuBuffer(
                device, "visible count", Integer.BYTES, written, GpuBuffer.Memory.READBACK));
    scan =
        owner.own(
            new PipelineVariants(
                1, _ -> Pipeline.compute(layout, "scan", Shader.SCAN_COMP.code())));
    frameSet.write(Bindings.BINS, bins.get().handle());
    frameSet.write(Bindings.INSTANCES, instances.get().handle());
  }

  /** Makes room for all entities to be visible. */
  void reserve(MeshStore store, int entities) {
    long most = adapter.limits().storageBytes() / INSTANCE_BYTES;
    if (entities > most) {
      throw RenderError.RENDER_LIMIT.exception(
          "%s entities have meshes, and %s can hold %s. Draw some as sprites or points."
              .formatted(entities, adapter.name(), most));
    }
    if (bins.reserve(binBytes(store))) {
      frameSet.write(Bindings.BINS, bins.get().handle());
    }
    if (instances.reserve((long) entities * INSTANCE_BYTES)) {
      frameSet.write(Bindings.INSTANCES, instances.get().handle());
    }
    visible.mapped().set(JAVA_INT, 0, 0);
  }

  void record(Recorder recorder, MeshStore store, List<LayerDraws> layers) {
    vkCmdFillBuffer(recorder.handle(), bins.get().handle(), 0, binBytes(store), 0);
    recorder.barrier(TRANSFER, COMPUTE);
    recorder.bind(VK_PIPELINE_BIND_POINT_COMPUTE, frameSet);
    cull(recorder, layers, false);
    recorder.barrier(COMPUTE, COMPUTE);
    recorder.bind(scan.get(0));
    vkCmdDispatch(recorder.handle(), 1, 1, 1);
    recorder.barrier(COMPUTE, COMPUTE);
    cull(recorder, layers, true);
    recorder.barrier(
        COMPUTE,
        VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT | TRANSFER);
    recorder.copy(bins.get(), 0, visible, 0, Integer.BYTES);
    recorder.barrier(TRANSFER, VK_PIPELINE_STAGE_2_HOST_BIT);
  }

  /** Returns how many entities survived; the frame must have finished. */
  int visible() {
    return visible.mapped().get(JAVA_INT, 0);
  }

  private static void cull(Recorder recorder, List<LayerDraws> layers, boolean placing) {
    for (int i = 0; i < layers.size(); i++) {
      LayerDraws layer = layers.get(i);
      if (layer.kind == LayerSpec.Kind.MESHES && layer.chunks.chunkCount() > 0) {
        layer.cull(recorder, placing);
      }
    }
  }

  private static long binBytes(MeshStore store) {
    return FIRST_BIN + 2L * store.materialCount() * store.meshCount() * BIN_BYTES;
  }

  @Override
  public void close() {
    owner.close();
  }
}
