package dev.gatun.render.vk;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkImageBlit;

/** Uploads and downloads that finish before they return. */
public final class BlockingTransfers implements Owned {
  private final Device device;
  private final Recorder recorder;

  /** Creates a command buffer of its own. */
  public BlockingTransfers(Device device) {
    this.device = device;
    recorder = new Recorder(device, "transfers");
  }

  /** Runs commands, ordered against all earlier and later work on the queue. */
  public void run(Consumer<Recorder> commands) {
    long all = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    recorder.begin();
    recorder.barrier(all, all);
    commands.accept(recorder);
    recorder.barrier(all, all | VK_PIPELINE_STAGE_2_HOST_BIT);
    recorder.submit();
    recorder.finish();
  }

  /** Writes {@code data} into a buffer. */
  public void upload(MemorySegment data, GpuBuffer to, long offset) {
    try (GpuBuffer staging = stagingBuffer(data)) {
      run(commands -> commands.copy(staging, 0, to, offset, data.byteSize()));
    }
  }

  /** Fills an image's first level, derives the others, and leaves it ready for sampling. */
  public void upload(MemorySegment pixels, GpuImage image) {
    try (GpuBuffer staging = stagingBuffer(pixels);
        MemoryStack stack = stackPush()) {
      GpuImage.Spec spec = image.spec;
      var region = region(stack, 0, 0, spec.width(), spec.height());
      run(commands -> {
        commands.discard(image, ImageUse.DESTINATION);
        vkCmdCopyBufferToImage(
            commands.handle(), staging.handle(), image.handle, image.use.layout, region);
        for (int level = 0; level < spec.levels(); level++) {
          commands.transition(
              image.handle, image.aspect, level, 1, ImageUse.DESTINATION, ImageUse.SOURCE, true);
          if (level + 1 < spec.levels()) {
            blit(commands, image, level, image.handle, level + 1, spec.width(), spec.height());
          }
        }
        image.use = ImageUse.SOURCE;
        commands.prepare(image, ImageUse.SAMPLED);
      });
    }
  }

  /** Reads a rectangle of an image with four bytes a pixel that is a {@link ImageUse#SOURCE}. */
  public byte[] download(GpuImage image, int x, int y, int width, int height) {
    try (var readback =
            new GpuBuffer(
                device,
                "readback",
                4L * width * height,
                VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                GpuBuffer.Memory.READBACK);
        MemoryStack stack = stackPush()) {
      var region = region(stack, x, y, width, height);
      run(commands ->
          vkCmdCopyImageToBuffer(
              commands.handle(), image.handle, image.use.layout, readback.handle(), region));
      return readback.mapped().toArray(JAVA_BYTE);
    }
  }

  /** Scales one level of {@code from} onto a level of an image whose first level has this size. */
  static void blit(
      Recorder commands, GpuImage from, int level, long to, int toLevel, int width, int height) {
    try (MemoryStack stack = stackPush()) {
      var blit = VkImageBlit.calloc(1, stack);
      blit.srcSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1);
      blit.srcOffsets(1)
          .set(shrink(from.spec.width(), level), shrink(from.spec.height(), level), 1);
      blit.dstSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, toLevel, 0, 1);
      blit.dstOffsets(1).set(shrink(width, toLevel), shrink(height, toLevel), 1);
      vkCmdBlitImage(
          commands.handle(),
          from.handle,
          ImageUse.SOURCE.layout,
          to,
          ImageUse.DESTINATION.layout,
          blit,
          level == toLevel ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
    }
  }

  private static int shrink(int size, int level) {
    return Math.max(1, size >> level);
  }

  private static VkBufferImageCopy.Buffer region(
      MemoryStack stack, int x, int y, int width, int height) {
    var region = VkBufferImageCopy.calloc(1, stack);
    region.imageSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
    region.imageOffset().set(x, y, 0);
    region.imageExtent().set(width, height, 1);
    return region;
  }

  private GpuBuffer stagingBuffer(MemorySegment data) {
    var staging =
        new GpuBuffer(
            device,
            "staging",
            data.byteSize(),
            VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
            GpuBuffer.Memory.UPLOAD);
    staging.mapped().copyFrom(data);
    return staging;
  }

  @Override
  public void close() {
    recorder.close();
  }
}
