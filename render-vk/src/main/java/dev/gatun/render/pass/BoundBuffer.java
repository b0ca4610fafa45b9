package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GrowingBuffer;
import dev.gatun.render.vk.Owned;

/** A growing storage buffer that a binding of the frame's set follows. */
final class BoundBuffer implements Owned {
  private final GrowingBuffer buffer;
  private final DescriptorSet set;
  private final int binding;

  BoundBuffer(
      Device device,
      DescriptorSet set,
      int binding,
      String name,
      int usage,
      GpuBuffer.Memory memory) {
    buffer = new GrowingBuffer(device, name, usage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, memory);
    this.set = set;
    this.binding = binding;
    set.write(binding, buffer.get().handle());
  }

  /** Makes room, which loses the contents. It must come before the frame binds the set. */
  void reserve(long bytes) {
    if (buffer.reserve(bytes)) {
      set.write(binding, buffer.get().handle());
    }
  }

  GpuBuffer get() {
    return buffer.get();
  }

  @Override
  public void close() {
    buffer.close();
  }
}
