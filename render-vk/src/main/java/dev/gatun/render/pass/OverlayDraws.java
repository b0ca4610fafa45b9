package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.shader.Shader;
import dev.gatun.render.view.Overlay;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GrowingBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.lang.foreign.MemorySegment;

/** Draws the overlay on the finished picture. */
final class OverlayDraws implements Owned {
  // The set of a slab, which is one storage buffer.
  private static final int GLYPH_SET = 1;

  private final Owner owner = new Owner();
  private final PipelineVariants pipeline;
  private final GrowingBuffer rectangles;
  private final GrowingBuffer glyphs;
  private final DescriptorSet glyphSet;

  OverlayDraws(Device device, PipelineLayout layout) {
    rectangles =
        owner.own(
            new GrowingBuffer(
                device, "overlay", VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, GpuBuffer.Memory.UPLOAD));
    glyphs =
        owner.own(
            new GrowingBuffer(
                device, "glyphs", VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GpuBuffer.Memory.UPLOAD));
    glyphSet = owner.own(new DescriptorSet(layout, GLYPH_SET, "glyphs"));
    glyphSet.write(0, glyphs.get().handle());
    pipeline =
        owner.own(
            new PipelineVariants(
                1,
                _ ->
                    new PipelineBuilder(
                            "overlay", Shader.OVERLAY_VERT.code(), Shader.OVERLAY_FRAG.code())
                            .topology(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP)
                            .blend(PipelineBuilder.Blend.OVER)
                            .stream(
                                VK_VERTEX_INPUT_RATE_INSTANCE,
                                VK_FORMAT_R32G32B32A32_SFLOAT,
                                VK_FORMAT_R32G32B32A32_UINT)
                            .build(layout, AttachmentFormats.output())));
  }

  void record(Recorder recorder, Overlay shapes) {
    MemorySegment data = shapes.rectangles();
    if (data.byteSize() > 0) {
      rectangles.reserve(data.byteSize());
      rectangles.get().mapped().copyFrom(data);
      MemorySegment pixels = shapes.glyphPixels();
      if (glyphs.reserve(pixels.byteSize())) {
        glyphSet.write(0, glyphs.get().handle());
      }
      glyphs.get().mapped().copyFrom(pixels);
      recorder.bind(pipeline.get(0));
      recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, glyphSet);
      recorder.bindVertices(0, rectangles.get());
      vkCmdDraw(
          recorder.handle(),
          4,
          (int) (data.byteSize() / Integer.BYTES / Overlay.RECTANGLE_WORDS),
          0,
          0);
    }
  }

  @Override
  public void close() {
    owner.close();
  }
}
