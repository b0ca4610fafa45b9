package dev.gatun.render.texture;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.key.Digest;
import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.BatchedTransfers;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Sampler;
import java.util.HashMap;
import java.util.Map;

/** Uploads equal pictures once for each colour space, with mipmaps, and shares samplers. */
public final class Textures implements Owned {
  private record Key(Digest content, boolean srgb, boolean cutOut) {}

  private final Owner owner = new Owner();
  private final Device device;
  private final BatchedTransfers transfers;
  private final Map<Key, GpuImage> images = new HashMap<>();
  private final Map<Sampler.Spec, Sampler> samplers = new HashMap<>();

  /** Starts empty. */
  public Textures(Device device, BatchedTransfers transfers) {
    this.device = device;
    this.transfers = transfers;
  }

  /**
   * Returns a picture's image. One that is {@code cutOut} has its colours spread into clear texels.
   */
  public GpuImage image(Picture picture, boolean srgb, boolean cutOut) {
    return images.computeIfAbsent(
        new Key(Digest.of(picture), srgb, cutOut), _ -> upload(picture, srgb, cutOut));
  }

  /** Returns the sampler for a texture's filters and wrapping. */
  public Sampler sampler(Texture texture) {
    Adapter adapter = device.adapter();
    // Anisotropic filtering may mix texels and levels, whatever the filters say.
    boolean sharp =
        texture.smooth()
            && texture.smoothWhenSmall()
            && texture.mipmaps() == Texture.Mipmaps.LINEAR
            && !adapter.software();
    return sampler(
        new Sampler.Spec(
            texture.smooth() ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            texture.smoothWhenSmall() ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            switch (texture.mipmaps()) {
              case NONE -> Sampler.NO_MIPMAPS;
              case NEAREST -> VK_SAMPLER_MIPMAP_MODE_NEAREST;
              case LINEAR -> VK_SAMPLER_MIPMAP_MODE_LINEAR;
            },
            addressMode(texture.wrapU()),
            addressMode(texture.wrapV()),
            sharp ? Math.min(8, adapter.limits().anisotropy()) : 0,
            false));
  }

  /** Returns the one sampler of this kind. */
  public Sampler sampler(Sampler.Spec spec) {
    return samplers.computeIfAbsent(spec, _ -> owner.own(new Sampler(device, spec)));
  }

  private GpuImage upload(Picture picture, boolean srgb, boolean cutOut) {
    var spec =
        new GpuImage.Spec(
            picture.width(),
            picture.height(),
            srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
            VK_IMAGE_USAGE_SAMPLED_BIT
                | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
                | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
            VK_SAMPLE_COUNT_1_BIT,
            Integer.SIZE
                - Integer.numberOfLeadingZeros(Math.max(picture.width(), picture.height())));
    GpuImage image = owner.own(new GpuImage(device, "texture", spec));
    transfers.upload(cutOut ? ColorBleed.of(picture) : picture.pixels(), image);
    return image;
  }

  private static int addressMode(Texture.Wrap wrap) {
    return switch (wrap) {
      case REPEAT -> VK_SAMPLER_ADDRESS_MODE_REPEAT;
      case MIRROR -> VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
      case CLAMP -> VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    };
  }

  @Override
  public void close() {
    owner.close();
  }
}
