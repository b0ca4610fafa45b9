package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Pipeline;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Draws the blended queue from back to front, with one command whatever it holds. */
final class BlendedDraws implements Owned {
  /** In the order of the constants of {@code blended.glsl}. */
  private enum Pass {
    COLORS,
    SOLID_DEPTH,
    PICK_IDS
  }

  private record Variant(Pass pass, int content, boolean picking, boolean shadowed, int lighting) {}

  /** The items in front of this many translucent lattices all come after the last. */
  static final int LAST_BAND = 255;

  private final Map<Variant, Pipeline> pipelines = new HashMap<>();
  private final ByteBuffer push =
      ByteBuffer.allocate(PipelineLayout.PUSH_BYTES).order(ByteOrder.nativeOrder());
  private final Function<Variant, Pipeline> factory = this::build;
  private final PipelineLayout layout;
  private final AttachmentFormats formats;
  private final boolean dualSource;
  private final MeshBuffers buffers;
  private final DrawLists lists;

  BlendedDraws(
      Adapter adapter,
      PipelineLayout layout,
      AttachmentFormats formats,
      MeshBuffers buffers,
      DrawLists lists) {
    this.layout = layout;
    this.formats = formats;
    this.buffers = buffers;
    this.lists = lists;
    dualSource = adapter.limits().dualSourceBlending();
  }

  /**
   * Writes the depth of what is solid in blended meshes. Many models blend all over, and their
   * triangles are in no order.
   */
  void drawSolidDepth(Recorder recorder, int content, boolean picking) {
    // Just behind, so that the same surface, and others in its plane, pass the test afterwards.
    vkCmdSetDepthBias(recorder.handle(), -8, 0, -0.5f);
    draw(recorder, new Variant(Pass.SOLID_DEPTH, content, picking, false, 0), 0);
  }

  /** Draws the items that come after {@code band} translucent lattices and before the next. */
  void drawColors(Recorder recorder, int content, int band, boolean shadowed, int lighting) {
    boolean lit = (content & QueuePlan.MESHES) != 0;
    draw(
        recorder,
        new Variant(Pass.COLORS, content, false, lit && shadowed, lit ? lighting : 0),
        band);
  }

  void drawIds(Recorder recorder, int content) {
    draw(recorder, new Variant(Pass.PICK_IDS, content, true, false, 0), 0);
  }

  private void draw(Recorder recorder, Variant variant, int band) {
    buffers.bind(recorder);
    recorder.bind(pipelines.computeIfAbsent(variant, factory));
    recorder.push(layout, push.putInt(0, band));
    lists.drawBlended(recorder);
  }

  @SuppressWarnings("EnumOrdinal") // The shaders number them alike.
  private Pipeline build(Variant variant) {
    var pipeline =
        new PipelineBuilder(
                "blended " + variant.pass, Shader.BLENDED_VERT.code(), Shader.BLENDED_FRAG.code())
            .constants(
                variant.content,
                variant.pass.ordinal(),
                dualSource ? 1 : 0,
                0,
                variant.shadowed ? 1 : 0,
                variant.lighting)
            .blend(
                switch (variant.pass) {
                  case COLORS ->
                      dualSource ? PipelineBuilder.Blend.COVER : PipelineBuilder.Blend.DIM;
                  case SOLID_DEPTH -> PipelineBuilder.Blend.DEPTH_ONLY;
                  case PICK_IDS -> PipelineBuilder.Blend.PAINT;
                });
    if (variant.pass == Pass.SOLID_DEPTH) {
      pipeline.biased();
    }
    return MeshBuffers.withVertices(pipeline)
        .build(layout, variant.picking ? formats.picking() : formats.scene());
  }

  @Override
  public void close() {
    pipelines.values().forEach(Pipeline::close);
    pipelines.clear();
  }
}
