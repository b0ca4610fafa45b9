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
import java.util.Objects;
import org.joml.Vector4fc;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Records the commands that read one layer's columns: draws, or dispatches that fill the queues.
 */
final class LayerDraws implements Owned {
  /** How the layer is drawn in one frame. */
  enum Route {
    SKIPPED,
    DIRECT,
    QUEUED
  }

  private static final int GROUP_ROWS = 64;
  private static final int MAX_GROUPS_A_CHUNK = 128;
  private static final int FIRST_CHUNK_OFFSET = 40;
  private static final int DRAWING = 0;
  private static final int PICKING = 1;
  private static final int CULLING = 2;

  private final PipelineLayout layout;
  private final AttachmentFormats formats;
  private final PipelineVariants pipelines = new PipelineVariants(CULLING + 1, this::build);
  private final ByteBuffer push =
      ByteBuffer.allocate(PipelineLayout.PUSH_BYTES).order(ByteOrder.nativeOrder());
  private int firstItem;
  private boolean afterSortedByY;
  final LayerChunks chunks;
  final Kind kind;
  final Trails.History history = new Trails.History();
  Route route = Route.SKIPPED;

  LayerDraws(PipelineLayout layout, AttachmentFormats formats, LayerChunks chunks) {
    this.layout = layout;
    this.formats = formats;
    this.chunks = chunks;
    kind = chunks.spec().kind();
  }

  /** Says where the layer's items start, and whether it follows a layer that is sorted by y. */
  void place(int item, boolean follows) {
    firstItem = item;
    afterSortedByY = follows;
  }

  /** Writes the block of {@code layer.glsl}. */
  private void describe() {
    LayerSpec spec = chunks.spec();
    Vector4fc tint = spec.tint();
    push.clear().putFloat(tint.x()).putFloat(tint.y()).putFloat(tint.z()).putFloat(tint.w());
    push.putFloat(spec.size()).putInt(spec.mesh()).putInt(spec.material());
    push.putInt(spec.image().id()).putInt(spec.image().frame()).putInt(chunks.chunkWords());
    push.putInt(0).putInt(chunks.firstId()).putInt(firstItem);
    push.putInt(afterSortedByY ? -1 : 0).putInt(spec.sortsByY() ? 1 : 0);
    history.write(push, spec.trail());
  }

  @SuppressWarnings("EnumOrdinal") // The shaders number them alike.
  private Pipeline build(int variant) {
    int[] slots = chunks.slotConstants();
    int[] constants = Arrays.copyOf(slots, slots.length + 2);
    constants[slots.length] = kind.ordinal();
    constants[slots.length + 1] = variant == PICKING ? 1 : 0;
    if (variant == CULLING) {
      return Pipeline.compute(layout, "culling", chunks.code(Shader.CULL_COMP), constants);
    }
    return new PipelineBuilder(
            kind.name(), chunks.code(Shader.PARTICLE_VERT), Shader.PARTICLE_FRAG.code())
        .constants(constants)
        .topology(
            switch (kind) {
              case POINTS -> VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
              case LINES -> VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
              default -> VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
            })
        .blend(kind == Kind.GLOWS && variant == DRAWING ? Blend.ADD : Blend.REPLACE)
        .build(layout, variant == DRAWING ? formats.scene() : formats.picking());
  }

  /**
   * Draws with one command for each slab. The quad indices must be bound. With {@code counted},
   * other commands of the frame have a count buffer.
   */
  void draw(
      Recorder recorder, GpuBuffer table, AssetStore store, boolean picking, boolean counted) {
    recorder.bind(pipelines.get(picking ? PICKING : DRAWING));
    GpuMaterial material =
        kind == Kind.BILLBOARDS
            ? store.surfaceOf(chunks.spec().material()).cutOut
            : store.surfaces.getFirst().material;
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, Objects.requireNonNull(material).set);
    describe();
    recorder.push(layout, push);
    int stride = chunks.chunkWords() * Integer.BYTES;
    for (int first = 0, end; first < chunks.chunkCount(); first = end) {
      end = chunks.endOfRun(first);
      recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, chunks.slab(first));
      VkCommandBuffer commands = recorder.handle();
      long buffer = table.handle();
      long offset = chunks.drawOffset(first);
      // Mesa 22's lavapipe applies the count buffer of an earlier command to one that has none.
      if (counted && kind.indexed()) {
        vkCmdDrawIndexedIndirectCount(
            commands, buffer, offset, buffer, chunks.countOffset(first), end - first, stride);
      } else if (counted) {
        vkCmdDrawIndirectCount(
            commands, buffer, offset, buffer, chunks.countOffset(first), end - first, stride);
      } else if (kind.indexed()) {
        vkCmdDrawIndexedIndirect(commands, buffer, offset, end - first, stride);
      } else {
        vkCmdDrawIndirect(commands, buffer, offset, end - first, stride);
      }
    }
  }

  /** Culls with one dispatch for each slab. */
  void cull(Recorder recorder) {
    recorder.bind(pipelines.get(CULLING));
    describe();
    for (int first = 0, end; first < chunks.chunkCount(); first = end) {
      int mostRows = 0;
      end = chunks.endOfRun(first);
      for (int chunk = first; chunk < end; chunk++) {
        mostRows = Math.max(mostRows, chunks.rows(chunk));
      }
      recorder.bind(VK_PIPELINE_BIND_POINT_COMPUTE, chunks.slab(first));
      recorder.push(layout, push.putInt(FIRST_CHUNK_OFFSET, chunks.entry(first)));
      int groups = Math.min(Math.ceilDiv(mostRows, GROUP_ROWS), MAX_GROUPS_A_CHUNK);
      vkCmdDispatch(recorder.handle(), groups, end - first, 1);
      // Dispatches write apart and so may overlap, but validation cannot see that.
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
