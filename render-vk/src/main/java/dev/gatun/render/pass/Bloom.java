package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.ImageUse;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import dev.gatun.render.vk.RenderPass;
import dev.gatun.render.vk.Sampler;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Blurs the scene's light: halves it again and again, and mixes the levels on the way back up.
 *
 * <p>No threshold picks out bright pixels, and every filter's weights sum to 1. So light is moved
 * and never made, and a small change of the scene is a small change of the glow.
 */
final class Bloom implements Owned {
  // The light is spread evenly over the octaves between these fractions of the picture's height.
  private static final double FINEST_OCTAVE = -8.5;
  private static final double OCTAVES = 5;

  private static final int FIRST_DOWN = 0;
  private static final int DOWN = 1;
  private static final int UP = 2;

  private record Step(int kind, RenderPass pass, DescriptorSet inputs, float share) {}

  private final Owner images = new Owner();
  private final List<Step> steps = new ArrayList<>();
  private final ByteBuffer pushed = OutputDraws.pushConstants();
  private final Device device;
  private final PipelineLayout layout;
  private final Sampler sampler;
  private final PipelineVariants pipelines;

  /** Takes the layout and the sampler of {@link OutputDraws}. */
  Bloom(Device device, PipelineLayout layout, Sampler sampler) {
    this.device = device;
    this.layout = layout;
    this.sampler = sampler;
    var target = new PipelineBuilder.Target(List.of(AttachmentFormats.HDR), 0, 1);
    pipelines =
        new PipelineVariants(
            UP + 1,
            kind ->
                new PipelineBuilder("bloom", Shader.SCREEN_VERT.code(), Shader.BLOOM_FRAG.code())
                    .constants(kind)
                    .build(layout, target));
  }

  /** Makes the images for a scene, and returns the one with the glow, at half the scene's size. */
  GpuImage attach(GpuImage scene) {
    double finest = Math.log(scene.spec().height()) / Math.log(2) + FINEST_OCTAVE;
    int last = Math.max(1, (int) Math.round(finest + OCTAVES));
    List<GpuImage> levels = new ArrayList<>(List.of(scene));
    for (int level = 1; level <= last; level++) {
      GpuImage finer = levels.getLast();
      // Rounding up keeps each texel over exactly two by two of the finer level.
      GpuImage half =
          image(Math.ceilDiv(finer.spec().width(), 2), Math.ceilDiv(finer.spec().height(), 2));
      add(level == 1 ? FIRST_DOWN : DOWN, half, finer, finer, 0);
      levels.add(half);
    }
    GpuImage glow = levels.getLast();
    for (int level = last - 1; level >= 1; level--) {
      GpuImage own = levels.get(level);
      GpuImage mixed = image(own.spec().width(), own.spec().height());
      double coarser = octavesFrom(level + 0.5, finest);
      double all = level == 1 ? OCTAVES : octavesFrom(level - 0.5, finest);
      add(UP, mixed, own, glow, (float) (coarser / all));
      glow = mixed;
    }
    return glow;
  }

  private static double octavesFrom(double level, double finest) {
    return Math.clamp(finest + OCTAVES - level, 0, OCTAVES);
  }

  private GpuImage image(int width, int height) {
    int usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    var spec = new GpuImage.Spec(width, height, AttachmentFormats.HDR, usage, 1, 1);
    return images.own(new GpuImage(device, "bloom", spec));
  }

  private void add(int kind, GpuImage result, GpuImage source, GpuImage glow, float share) {
    DescriptorSet inputs = images.own(new DescriptorSet(layout, 0, "bloom"));
    inputs.write(0, source, sampler);
    inputs.write(1, glow, sampler);
    var pass = new RenderPass(result.spec().width(), result.spec().height()).color(result, result);
    steps.add(new Step(kind, pass, inputs, share));
  }

  /** Frees the images, after which {@link #record} does nothing. */
  void detach() {
    steps.clear();
    images.close();
  }

  void record(Recorder recorder, float exposure) {
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      step.pass.begin(recorder);
      recorder.bind(pipelines.get(step.kind));
      recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, step.inputs);
      recorder.push(layout, pushed.putFloat(0, exposure).putFloat(4, step.share));
      vkCmdDraw(recorder.handle(), 3, 1, 0, 0);
      step.pass.end(recorder, ImageUse.SAMPLED);
    }
  }

  @Override
  public void close() {
    detach();
    pipelines.close();
  }
}
