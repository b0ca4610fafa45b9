package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import dev.gatun.render.vk.Sampler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Adds the bloom to the scene, and tone-maps it into the picture. It has a pipeline layout of its
 * own, that of {@code post.glsl}, so later draws must bind their sets again.
 */
final class OutputDraws implements Owned {
  private final Owner owner = new Owner();
  private final ByteBuffer pushed = pushConstants();
  private final PipelineLayout layout;
  private final DescriptorSet inputs;
  private final Sampler sampler;
  private final Bloom bloom;
  private final PipelineVariants toneMap;
  private @Nullable GpuImage attached;
  private boolean blooms;

  OutputDraws(Device device, int curve) {
    int image = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    try {
      layout = owner.own(new PipelineLayout(device, new int[] {image, image}));
      inputs = owner.own(new DescriptorSet(layout, 0, "tone map"));
      // Light that a blur takes past an edge comes back in.
      int mirror = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
      sampler =
          owner.own(
              new Sampler(device, new Sampler.Spec(VK_FILTER_LINEAR, mirror, mirror, 0, false)));
      bloom = owner.own(new Bloom(device, layout, sampler));
      toneMap =
          owner.own(
              new PipelineVariants(
                  4,
                  variant ->
                      new PipelineBuilder(
                              "tone map", Shader.SCREEN_VERT.code(), Shader.TONEMAP_FRAG.code())
                          .constants(curve, variant & 1, variant >> 1)
                          .build(layout, AttachmentFormats.output())));
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  static ByteBuffer pushConstants() {
    return ByteBuffer.allocate(PipelineLayout.PUSH_BYTES).order(ByteOrder.nativeOrder());
  }

  /** Records the passes of the bloom, if it is on, for a scene that is ready to be sampled. */
  void prepare(Recorder recorder, GpuImage scene, Lighting lighting) {
    if (!scene.equals(attached) || blooms != (lighting.bloom > 0)) {
      attached = null;
      blooms = lighting.bloom > 0;
      bloom.detach();
      inputs.write(0, scene, sampler);
      inputs.write(1, blooms ? bloom.attach(scene) : scene, sampler);
      attached = scene;
    }
    bloom.record(recorder, lighting.exposure);
    pushed.putFloat(0, lighting.exposure).putFloat(4, lighting.bloom);
  }

  /**
   * Draws the prepared scene into the pass that has begun. Only if {@code marked} can its alpha be
   * above 0.
   */
  void record(Recorder recorder, boolean marked) {
    recorder.bind(toneMap.get((blooms ? 1 : 0) | (marked ? 2 : 0)));
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, inputs);
    recorder.push(layout, pushed);
    vkCmdDraw(recorder.handle(), 3, 1, 0, 0);
  }

  @Override
  public void close() {
    owner.close();
  }
}
