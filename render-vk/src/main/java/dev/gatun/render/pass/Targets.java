package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.RenderPass;
import org.jspecify.annotations.Nullable;

/** The images of one picture size, and the passes that draw into them. */
final class Targets implements Owned {
  private static final int READ_BY_SHADER =
      VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
  private static final int COPIED_OUT =
      VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

  /** A pass with the image that it leaves. */
  record ImagePass(RenderPass pass, GpuImage image) {}

  private final Owner owner = new Owner();
  private final Device device;
  private final AttachmentFormats formats;
  private @Nullable ImagePass picking;
  final int width;
  final int height;
  final GpuImage hdr;
  final RenderPass scene;
  final ImagePass output;

  Targets(Device device, AttachmentFormats formats, int width, int height) {
    this.device = device;
    this.formats = formats;
    this.width = width;
    this.height = height;
    try {
      GpuImage picture = image("picture", AttachmentFormats.OUTPUT, COPIED_OUT, 1);
      output =
          new ImagePass(
              new RenderPass(width, height).color(picture, picture).overwritten(), picture);
      scene = new RenderPass(width, height).depth(depthImage(formats.samples()));
      hdr = attach(scene, "scene", AttachmentFormats.HDR);
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  ImagePass picking() {
    if (picking == null) {
      GpuImage ids = image("pick ids", AttachmentFormats.IDS, COPIED_OUT, 1);
      picking =
          new ImagePass(new RenderPass(width, height).color(ids, ids).depth(depthImage(1)), ids);
    }
    return picking;
  }

  private GpuImage attach(RenderPass pass, String name, int format) {
    GpuImage result = image(name, format, READ_BY_SHADER, 1);
    int samples = formats.samples();
    pass.color(
        samples == 1
            ? result
            : image(name + " samples", format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, samples),
        result);
    return result;
  }

  private GpuImage depthImage(int samples) {
    return image(
        "depth buffer", formats.depth(), VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, samples);
  }

  private GpuImage image(String name, int format, int usage, int samples) {
    return owner.own(
        new GpuImage(device, name, new GpuImage.Spec(width, height, format, usage, samples, 1)));
  }

  @Override
  public void close() {
    owner.close();
  }
}
