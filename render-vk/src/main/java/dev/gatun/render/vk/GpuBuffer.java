package dev.gatun.render.vk;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;

import java.lang.foreign.MemorySegment;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.vulkan.VkBufferCreateInfo;

/** A buffer whose memory comes from VMA. */
public final class GpuBuffer implements Owned {
  /** Who touches the memory. */
  public enum Memory {
    /** Only the GPU. */
    DEVICE,
    /** The CPU writes it front to back and never reads it. */
    UPLOAD,
    /** The CPU reads it. */
    READBACK
  }

  private final Device device;
  private final long handle;
  private final long allocation;
  private final long size;
  private final MemorySegment mapped;

  /** Allocates a buffer. Memory that the CPU sees is coherent, and stays mapped. */
  public GpuBuffer(Device device, String name, long size, int usage, Memory memory) {
    this.device = device;
    this.size = size;
    try (MemoryStack stack = stackPush()) {
      var info = VkBufferCreateInfo.calloc(stack).sType$Default().size(size).usage(usage);
      var wish = VmaAllocationCreateInfo.calloc(stack).usage(VMA_MEMORY_USAGE_AUTO);
      if (memory != Memory.DEVICE) {
        wish.requiredFlags(VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
            .flags(
                VMA_ALLOCATION_CREATE_MAPPED_BIT
                    | (memory == Memory.UPLOAD
                        ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                        : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT));
      }
      PointerBuffer allocated = stack.mallocPointer(1);
      var details = VmaAllocationInfo.calloc(stack);
      handle =
          device.create(
              VK_OBJECT_TYPE_BUFFER,
              name + ", " + size + " bytes",
              "vmaCreateBuffer",
              out -> vmaCreateBuffer(device.allocator(), info, wish, out, allocated, details));
      allocation = allocated.get(0);
      mapped =
          memory == Memory.DEVICE ? MemorySegment.NULL : segmentAt(details.pMappedData(), size);
    }
  }

  // Safety: VMA mapped this many bytes, and owners drop the segment when they close the buffer.
  @SuppressWarnings("restricted")
  private static MemorySegment segmentAt(long address, long size) {
    return MemorySegment.ofAddress(address).reinterpret(size);
  }

  /** Returns the handle. */
  public long handle() {
    return handle;
  }

  /** Returns the size in bytes. */
  public long size() {
    return size;
  }

  /** Returns the mapped bytes, valid until close; empty for {@link Memory#DEVICE}. */
  public MemorySegment mapped() {
    return mapped;
  }

  @Override
  public void close() {
    vmaDestroyBuffer(device.allocator(), handle, allocation);
  }
}
