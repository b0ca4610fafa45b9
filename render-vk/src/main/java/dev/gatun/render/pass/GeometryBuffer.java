package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.vk.BatchedTransfers;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.Owned;
import java.lang.foreign.MemorySegment;
import java.util.function.LongFunction;

/** A device-local buffer that is only appended to, and keeps its contents as it grows. */
final class GeometryBuffer implements Owned {
  private final BatchedTransfers transfers;
  private final LongFunction<GpuBuffer> factory;
  private GpuBuffer buffer;
  private long used;

  GeometryBuffer(Device device, BatchedTransfers transfers, String name, int usage) {
    this.transfers = transfers;
    int all = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    factory = size -> new GpuBuffer(device, name, size, all, GpuBuffer.Memory.DEVICE);
    buffer = factory.apply(1 << 16);
  }

  /** Returns where {@code data} now starts. */
  long append(MemorySegment data) {
    long start = used;
    long end = start + data.byteSize();
    if (end > buffer.size()) {
      GpuBuffer larger = factory.apply(end + end / 2);
      transfers.move(buffer, larger, start);
      buffer = larger;
    }
    transfers.upload(data, buffer, start);
    used = end;
    return start;
  }

  GpuBuffer buffer() {
    return buffer;
  }

  @Override
  public void close() {
    buffer.close();
  }
}
