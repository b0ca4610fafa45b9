package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.light.FilteredCube;
import dev.gatun.render.light.SpecularAlbedo;
import dev.gatun.render.vk.BatchedTransfers;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.ImageUse;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Sampler;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The images of {@code environment.glsl}, of one environment at a time. */
final class EnvironmentImages implements Owned {
  private static final int USAGE = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

  private final Owner owner = new Owner();
  private final Device device;
  private final BatchedTransfers transfers;
  private final DescriptorSet set;
  private final int firstBinding;
  private final Sampler sampler;
  private final GpuImage standIn;
  private final GpuImage albedo;
  private boolean hasAlbedo;
  private final Owner cubes = new Owner();
  private @Nullable FilteredCube held;

  EnvironmentImages(
      Device device, BatchedTransfers transfers, DescriptorSet set, int firstBinding) {
    this.device = device;
    this.transfers = transfers;
    this.set = set;
    this.firstBinding = firstBinding;
    try {
      sampler = owner.own(new Sampler(device, Sampler.Spec.clamped(VK_FILTER_LINEAR, false)));
      standIn = owner.own(cube(1, 1));
      int side = SpecularAlbedo.SIDE;
      var spec = new GpuImage.Spec(side, side, VK_FORMAT_R16G16_SFLOAT, USAGE, 1, 1);
      albedo = owner.own(new GpuImage(device, "specular albedo", spec));
      transfers.commands().discard(standIn, ImageUse.SAMPLED);
      transfers.commands().discard(albedo, ImageUse.SAMPLED);
      point(standIn, standIn, standIn);
      set.write(firstBinding + 3, albedo, sampler);
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  /** Uploads an environment unless it is there already, and frees the one before. */
  void hold(@Nullable FilteredCube wanted) {
    if (Objects.equals(wanted, held)) {
      return;
    }
    point(standIn, standIn, standIn);
    cubes.close();
    held = null;
    if (wanted != null) {
      if (!hasAlbedo) {
        fill(albedo, SpecularAlbedo.table());
        hasAlbedo = true;
      }
      point(upload(wanted.mirror()), upload(wanted.specular()), upload(wanted.diffuse()));
      held = wanted;
    }
  }

  private void point(GpuImage mirror, GpuImage specular, GpuImage diffuse) {
    set.write(firstBinding, mirror, sampler);
    set.write(firstBinding + 1, specular, sampler);
    set.write(firstBinding + 2, diffuse, sampler);
  }

  private GpuImage cube(int side, int levels) {
    return GpuImage.cube(
        device,
        "environment",
        new GpuImage.Spec(side, side, VK_FORMAT_R16G16B16A16_SFLOAT, USAGE, 1, levels));
  }

  private GpuImage upload(FilteredCube.Levels levels) {
    GpuImage image = cubes.own(cube(levels.side(), levels.count()));
    fill(image, levels.texels());
    return image;
  }

  private void fill(GpuImage image, MemorySegment texels) {
    int usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
    try (var staging =
        new GpuBuffer(device, "staging", texels.byteSize(), usage, GpuBuffer.Memory.UPLOAD)) {
      staging.mapped().copyFrom(texels);
      transfers.run(commands -> image.fill(commands, staging));
    }
  }

  @Override
  public void close() {
    cubes.close();
    owner.close();
  }
}
