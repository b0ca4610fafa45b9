package dev.gatun.render.vk;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkImageBlit;

/**
 * Uploads and downloads. Uploads are collected and run together: at the next {@link #flush}, or
 * sooner if they hold much memory. They are ordered against all other work on the queue.
 */
public final class BatchedTransfers implements Owned {
  private static final long ALL = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
  private static final long TRANSFER = VK_PIPELINE_STAGE_2_TRANSFER_BIT;
  private static final int STAGING_BYTES = 1 << 20;
  private static final int MOST_WAITING_BYTES = 32 << 20;
  // Validation takes quadratic time over a long command buffer.
  private static final int MOST_WAITING_UPLOADS = 256;
  // A copy into an image starts at a multiple of its texel's size.
  private static final int ALIGNMENT = 16;

  private record Staged(GpuBuffer buffer, long offset) {}

  private final Device device;
  private final Recorder recorder;
  // What the recorded commands still use.
  private final Owner retired = new Owner();
  private @Nullable GpuBuffer staging;
  private long stagingUsed;
  private long waitingBytes;
  private int waitingUploads;
  private boolean recording;

  /** Creates a command buffer of its own. */
  public BatchedTransfers(Device device) {
    this.device = device;
    recorder = new Recorder(device, "transfers");
  }

  /** Returns the recorder of what runs at the next flush. */
  public Recorder commands() {
    if (!recording) {
      recorder.begin();
      recorder.barrier(ALL, ALL);
      recording = true;
    }
    return recorder;
  }

  /** Runs what has been collected, and waits for it. */
  public void flush() {
    if (recording) {
      recording = false;
      staging = null;
      waitingBytes = 0;
      waitingUploads = 0;
      try (retired) {
        recorder.barrier(ALL, ALL | VK_PIPELINE_STAGE_2_HOST_BIT);
        recorder.submit();
        recorder.finish();
      }
    }
  }

  /** Runs commands after what has been collected, and waits for them. */
  public void run(Consumer<Recorder> commands) {
    commands().barrier(ALL, ALL);
    commands.accept(recorder);
    flush();
  }

  /** Writes {@code data} into a buffer. */
  public void upload(MemorySegment data, GpuBuffer to, long offset) {
    Staged staged = stage(data);
    recorder.copy(staged.buffer, staged.offset, to, offset, data.byteSize());
  }

  /** Fills an image's first level, derives the others, and leaves it ready for sampling. */
  public void upload(MemorySegment pixels, GpuImage image) {
    GpuImage.Spec spec = image.spec;
    upload(pixels, image, 0, 0, spec.width(), spec.height());
    for (int level = 0; level < spec.levels(); level++) {
      recorder.transition(
          image.handle, image.aspect, level, 1, ImageUse.DESTINATION, ImageUse.SOURCE, true);
      if (level + 1 < spec.levels()) {
        blit(recorder, image, level, image.handle, level + 1, spec.width(), spec.height());
      }
    }
    image.use = ImageUse.SOURCE;
    recorder.prepare(image, ImageUse.SAMPLED);
  }

  /** Fills a rectangle of an image's first level, and leaves it a {@link ImageUse#DESTINATION}. */
  public void upload(MemorySegment pixels, GpuImage image, int x, int y, int width, int height) {
    Staged staged = stage(pixels);
    if (!image.isUsedAs(ImageUse.DESTINATION)) {
      recorder.prepare(image, ImageUse.DESTINATION);
    }
    try (MemoryStack stack = stackPush()) {
      var region = region(stack, x, y, width, height).bufferOffset(staged.offset);
      vkCmdCopyBufferToImage(
          recorder.handle(), staged.buffer.handle(), image.handle, image.use.layout, region);
    }
  }

  /** Copies the start of a buffer into one that replaces it, and closes it once that has run. */
  public void move(GpuBuffer from, GpuBuffer to, long bytes) {
    retire(from, from.size());
    if (bytes > 0) {
      recorder.barrier(TRANSFER, TRANSFER);
      recorder.copy(from, 0, to, 0, bytes);
    }
  }

  /** Copies an image into the corner of one that replaces it, and closes it once that has run. */
  public void move(GpuImage from, GpuImage to) {
    retire(from, 8L * from.spec.width() * from.spec.height());
    recorder.prepare(from, ImageUse.SOURCE);
    recorder.discard(to, ImageUse.DESTINATION);
    blit(recorder, from, 0, to.handle, 0, from.spec.width(), from.spec.height());
    // The copy also covers free room, which later uploads fill.
    recorder.barrier(TRANSFER, TRANSFER);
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

  private Staged stage(MemorySegment data) {
    long bytes = data.byteSize();
    if (++waitingUploads > MOST_WAITING_UPLOADS) {
      flush();
    }
    if (staging == null || stagingUsed + bytes > staging.size()) {
      if (waitingBytes + bytes > MOST_WAITING_BYTES) {
        flush();
      }
      long size = Math.max(STAGING_BYTES, bytes);
      staging =
          new GpuBuffer(
              device, "staging", size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, GpuBuffer.Memory.UPLOAD);
      stagingUsed = 0;
      retire(staging, size);
    }
    var staged = new Staged(staging, stagingUsed);
    MemorySegment.copy(data, 0, staging.mapped(), stagingUsed, bytes);
    stagingUsed += Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
    return staged;
  }

  private void retire(Owned used, long bytes) {
    commands();
    retired.own(used);
    waitingBytes += bytes;
  }

  @Override
  public void close() {
    recorder.close();
    retired.close();
  }
}
