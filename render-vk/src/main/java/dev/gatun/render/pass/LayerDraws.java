package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.column.LayerChunks;
import dev.gatun.render.column.LayerSpec;
import dev.gatun.render.column.LayerSpec.Kind;
import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Pipeline;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineBuilder.Blend;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.joml.Vector4fc;

/** Records the commands that read one layer's columns: draws, or for meshes, dispatches. */
final class LayerDraws implements Owned {
  private static final int GROUP_ROWS = 64;
  private static final int MAX_GROUPS_A_CHUNK = 128;

  private static final int FIRST_CHUNK_OFFSET = 32;
  private static final int PLACING_OFFSET = 36;

  private final PipelineLayout layout;
  private final AttachmentFormats formats;
  private final PipelineVariants pipelines = new PipelineVariants(2, this::build);
  private final ByteBuffer push =
      ByteBuffer.allocate(PipelineLayout.PUSH_BYTES).order(ByteOrder.nativeOrder());
  final LayerChunks chunks;
  final Kind kind;

  LayerDraws(PipelineLayout layout, AttachmentFormats formats, LayerChunks chunks) {
    this.layout = layout;
    this.formats = formats;
    this.chunks = chunks;
    LayerSpec spec = chunks.spec();
    kind = spec.kind();
    Vector4fc tint = spec.tint();
    push.putFloat(tint.x()).putFloat(tint.y()).putFloat(tint.z()).putFloat(tint.w());
    push.putFloat(spec.size())
        .putInt(spec.mesh())
        .putInt(spec.material())
        .putInt(chunks.chunkWords())
        .clear();
  }

  private Pipeline build(int picking) {
    int[] slots = chunks.slotConstants();
    if (kind == Kind.MESHES) {
      return Pipeline.compute(layout, "culling", chunks.code(), slots);
    }
    int[] constants = Arrays.copyOf(slots, slots.length + 2);
    constants[slots.length] = kind.constant();
    constants[slots.length + 1] = picking;
    return new PipelineBuilder(kind.name(), chunks.code(), Shader.PARTICLE_FRAG.code())
        .constants(constants)
        .topology(
            switch (kind) {
              case POINTS -> VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
              case LINES -> VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
              default -> VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
            })
        .blend(kind == Kind.GLOWS && picking == 0 ? Blend.ADD : Blend.REPLACE)
        .build(layout, picking == 0 ? formats.scene() : formats.picking());
  }

  /** Draws with one command for each slab. The quad indices must be bound. */
  void draw(Recorder recorder, GpuBuffer table, MeshStore store, boolean picking) {
    recorder.bind(pipelines.get(picking ? 1 : 0));
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, store.material(chunks.spec().material()).set);
    recorder.push(layout, push);
    int stride = chunks.chunkWords() * Integer.BYTES;
    for (int first = 0, end; first < chunks.chunkCount(); first = end) {
      end = chunks.endOfRun(first);
      recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, chunks.slab(first));
      if (kind.indexed()) {
        vkCmdDrawIndexedIndirect(
            recorder.handle(), table.handle(), chunks.drawOffset(first), end - first, stride);
      } else {
        vkCmdDrawIndirect(
            recorder.handle(), table.handle(), chunks.drawOffset(first), end - first, stride);
      }
    }
  }

  /** Culls with one dispatch for each slab. */
  void cull(Recorder recorder, boolean placing) {
    recorder.bind(pipelines.get(0));
    for (int first = 0, end; first < chunks.chunkCount(); first = end) {
      int mostRows = 0;
      end = chunks.endOfRun(first);
      for (int chunk = first; chunk < end; chunk++) {
        mostRows = Math.max(mostRows, chunks.rows(chunk));
      }
      recorder.bind(VK_PIPELINE_BIND_POINT_COMPUTE, chunks.slab(first));
      recorder.push(
          layout,
          push.putInt(FIRST_CHUNK_OFFSET, chunks.entry(first))
              .putInt(PLACING_OFFSET, placing ? 1 : 0));
      int groups = Math.min(Math.ceilDiv(mostRows, GROUP_ROWS), MAX_GROUPS_A_CHUNK);
      vkCmdDispatch(recorder.handle(), groups, end - first, 1);
      // Dispatches share only atomic counters and so may overlap, but validation cannot see that.
      if (layout.validated()) {
        recorder.barrier(
            VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
      }
    }
  }

  @Override
  public void close() {
    pipelines.close();
  }
}
