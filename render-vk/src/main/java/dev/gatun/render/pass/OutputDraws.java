package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;

/** Tone-maps the scene into the picture. */
final class OutputDraws implements Owned {
  private final Owner owner = new Owner();
  private final PipelineVariants toneMap;

  OutputDraws(PipelineLayout layout, int curve) {
    toneMap =
        owner.own(
            new PipelineVariants(
                1,
                _ ->
                    new PipelineBuilder(
                            "tone map", Shader.SCREEN_VERT.code(), Shader.TONEMAP_FRAG.code())
                        .constants(curve)
                        .build(layout, AttachmentFormats.output())));
  }

  void record(Recorder recorder) {
    recorder.bind(toneMap.get(0));
    vkCmdDraw(recorder.handle(), 3, 1, 0, 0);
  }

  @Override
  public void close() {
    owner.close();
  }
}
