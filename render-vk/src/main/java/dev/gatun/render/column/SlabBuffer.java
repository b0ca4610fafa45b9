package dev.gatun.render.column;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.ImportedBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What shaders read in place of a slab or a part of one: that memory itself, or a mirror with the
 * same offsets.
 */
final class SlabBuffer implements Owned {
  private static final int STORAGE = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

  private final Owner owner = new Owner();
  private final MemorySegment source;
  private final @Nullable GpuBuffer host;
  private final @Nullable GpuBuffer local;
  final DescriptorSet set;

  SlabBuffer(
      Device device,
      PipelineLayout layout,
      String name,
      MemorySegment source,
      SlabBuffers.Path path) {
    this.source = source;
    long size = source.byteSize();
    try {
      long read;
      if (path == SlabBuffers.Path.IMPORT) {
        host = null;
        local = null;
        read = owner.own(new ImportedBuffer(device, name, source)).handle();
      } else if (path == SlabBuffers.Path.MAPPED) {
        host = owner.own(new GpuBuffer(device, name, size, STORAGE, GpuBuffer.Memory.UPLOAD));
        local = null;
        read = host.handle();
      } else {
        host =
            owner.own(
                new GpuBuffer(
                    device, name, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, GpuBuffer.Memory.UPLOAD));
        local =
            owner.own(
                new GpuBuffer(
                    device,
                    name,
                    size,
                    STORAGE | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                    GpuBuffer.Memory.DEVICE));
        read = local.handle();
      }
      set = owner.own(new DescriptorSet(layout, 1, name));
      set.write(0, read);
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  /** Shows a part of an imported slab, which must outlive this. */
  SlabBuffer(PipelineLayout layout, String name, ImportedBuffer slab, long offset, long bytes) {
    source = MemorySegment.NULL;
    host = null;
    local = null;
    set = owner.own(new DescriptorSet(layout, 1, name));
    set.write(0, slab.handle(), offset, bytes);
  }

  boolean imported() {
    return host == null;
  }

  /** Brings a range of a mirror up to date. */
  void refresh(long offset, long bytes) {
    MemorySegment.copy(source, offset, Objects.requireNonNull(host).mapped(), offset, bytes);
  }

  /** Records the transfer of some pairs of an offset and a length, if the mirror is staged. */
  void upload(Recorder recorder, long[] ranges, int first, int end) {
    if (host != null && local != null) {
      recorder.copy(host, local, ranges, first, end);
    }
  }

  @Override
  public void close() {
    owner.close();
  }
}
