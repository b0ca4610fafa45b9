package dev.gatun.render.vk;

import java.util.function.LongFunction;

/** A buffer that is replaced by a larger one on demand. Its contents do not survive that. */
public final class GrowingBuffer implements Owned {
  private static final long FIRST_SIZE = 4096;

  private final LongFunction<GpuBuffer> factory;
  private final long limit;
  private GpuBuffer buffer;

  /** Starts with a small buffer. */
  public GrowingBuffer(Device device, String name, int usage, GpuBuffer.Memory memory) {
    factory = size -> new GpuBuffer(device, name, size, usage, memory);
    limit = device.adapter().limits().storageBytes();
    buffer = factory.apply(FIRST_SIZE);
  }

  /** Makes room, and returns whether the buffer was replaced. The GPU must be idle. */
  public boolean reserve(long bytes) {
    if (bytes <= buffer.size()) {
      return false;
    }
    GpuBuffer larger = factory.apply(Math.max(bytes, Math.min(limit, bytes + bytes / 2)));
    buffer.close();
    buffer = larger;
    return true;
  }

  /** Returns the present buffer. */
  public GpuBuffer get() {
    return buffer;
  }

  @Override
  public void close() {
    buffer.close();
  }
}
