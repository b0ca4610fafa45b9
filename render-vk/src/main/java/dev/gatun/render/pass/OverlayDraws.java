package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.shader.Shader;
import dev.gatun.render.view.Overlay;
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
  private final Owner owner = new Owner();
  private final PipelineVariants pipeline;
  private final GrowingBuffer rectangles;

  OverlayDraws(Device device, PipelineLayout layout) {
    int vec4 = VK_FORMAT_R32G32B32A32_SFLOAT;
    rectangles =
        owner.own(
            new GrowingBuffer(
                device, "overlay", VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, GpuBuffer.Memory.UPLOAD));
    pipeline =
        owner.own(
            new PipelineVariants(
                1,
                _ ->
                    new PipelineBuilder(
                            "overlay", Shader.OVERLAY_VERT.code(), Shader.OVERLAY_FRAG.code())
                            .topology(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP)
                            .blend(PipelineBuilder.Blend.OVER)
                            .stream(VK_VERTEX_INPUT_RATE_INSTANCE, vec4, vec4)
                            .build(layout, AttachmentFormats.output())));
  }

  void record(Recorder recorder, Overlay shapes) {
    MemorySegment data = shapes.rectangles();
    if (data.byteSize() > 0) {
      rectangles.reserve(data.byteSize());
      rectangles.get().mapped().copyFrom(data);
      recorder.bind(pipeline.get(0));
      recorder.bindVertices(0, rectangles.get());
      vkCmdDraw(
          recorder.handle(),
          4,
          (int) (data.byteSize() / Float.BYTES / Overlay.RECTANGLE_FLOATS),
          0,
          0);
    }
  }

  @Override
  public void close() {
    owner.close();
  }
}
