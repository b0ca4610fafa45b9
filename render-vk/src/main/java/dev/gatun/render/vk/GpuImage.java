package dev.gatun.render.vk;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.error.RenderError;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageViewCreateInfo;

/** A two-dimensional image or a cube map, with one view of all its mip levels. */
public final class GpuImage implements Owned {
  /** What to create. */
  public record Spec(int width, int height, int format, int usage, int samples, int levels) {}

  private final Owner owner = new Owner();
  final Spec spec;
  final long handle;
  final long view;
  final int aspect;
  private final int layers;
  ImageUse use = ImageUse.NONE;

  /** Allocates an image, whose contents are undefined. */
  public GpuImage(Device device, String name, Spec spec) {
    this(device, name, spec, /* cube= */ false);
  }

  /** Allocates a cube map, each of whose faces is as {@code spec} says. */
  public static GpuImage cube(Device device, String name, Spec spec) {
    return new GpuImage(device, name, spec, /* cube= */ true);
  }

  private GpuImage(Device device, String name, Spec spec, boolean cube) {
    this.spec = spec;
    layers = cube ? 6 : 1;
    int limit = device.adapter().limits().imageSize();
    if (spec.width > limit || spec.height > limit) {
      throw RenderError.RENDER_LIMIT.exception(
          "The %s would be %sx%s pixels, and %s allows %s a side. Make it smaller."
              .formatted(name, spec.width, spec.height, device.adapter().name(), limit));
    }
    boolean depth = (spec.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    try (MemoryStack stack = stackPush()) {
      var info =
          VkImageCreateInfo.calloc(stack)
              .sType$Default()
              .flags(cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0)
              .imageType(VK_IMAGE_TYPE_2D)
              .format(spec.format)
              .mipLevels(spec.levels)
              .arrayLayers(layers)
              .samples(spec.samples)
              .usage(spec.usage);
      info.extent().set(spec.width, spec.height, 1);
      var wish = VmaAllocationCreateInfo.calloc(stack).usage(VMA_MEMORY_USAGE_AUTO);
      PointerBuffer allocated = stack.mallocPointer(1);
      long image =
          device.create(
              VK_OBJECT_TYPE_IMAGE,
              name,
              "vmaCreateImage",
              out -> vmaCreateImage(device.allocator(), info, wish, out, allocated, null));
      long allocation = allocated.get(0);
      owner.onClose(() -> vmaDestroyImage(device.allocator(), image, allocation));

      var viewInfo =
          VkImageViewCreateInfo.calloc(stack)
              .sType$Default()
              .image(image)
              .viewType(cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D)
              .format(spec.format);
      viewInfo.subresourceRange().set(aspect, 0, spec.levels, 0, layers);
      long imageView =
          device.create(
              VK_OBJECT_TYPE_IMAGE_VIEW,
              name,
              "vkCreateImageView",
              out -> vkCreateImageView(device.handle(), viewInfo, null, out));
      owner.onClose(() -> vkDestroyImageView(device.handle(), imageView, null));
      handle = image;
      view = imageView;
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  /**
   * Records a copy of every level, and leaves the image ready for sampling. The buffer holds just
   * their texels, largest level first.
   */
  public void fill(Recorder recorder, GpuBuffer texels) {
    try (MemoryStack stack = stackPush()) {
      var regions = VkBufferImageCopy.calloc(spec.levels, stack);
      long count = 0;
      for (int level = 0; level < spec.levels; level++) {
        int width = Math.max(1, spec.width >> level);
        int height = Math.max(1, spec.height >> level);
        VkBufferImageCopy region = regions.get(level).bufferOffset(count);
        region.imageSubresource().set(aspect, level, 0, layers);
        region.imageExtent().set(width, height, 1);
        count += (long) width * height * layers;
      }
      for (VkBufferImageCopy region : regions) {
        region.bufferOffset(region.bufferOffset() * (texels.size() / count));
      }
      recorder.discard(this, ImageUse.DESTINATION);
      vkCmdCopyBufferToImage(recorder.handle(), texels.handle(), handle, use.layout, regions);
      recorder.prepare(this, ImageUse.SAMPLED);
    }
  }

  /** Returns how the image was created. */
  public Spec spec() {
    return spec;
  }

  /** Returns whether the last recorded barrier readied the image for {@code wanted}. */
  public boolean isUsedAs(ImageUse wanted) {
    return use == wanted;
  }

  @Override
  public void close() {
    owner.close();
  }
}
