package dev.gatun.examples.rendering;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTExternalMemoryHost.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Lease;
import dev.gatun.memory.Slab;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.render.share.ColumnChanges;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkExternalMemoryBufferCreateInfo;
import org.lwjgl.vulkan.VkImportMemoryHostPointerInfoEXT;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryHostPointerPropertiesEXT;

/**
 * Imports a world's slabs into a VkDevice of your own, and leases columns until your fence signals.
 */
final class OwnDevice {
  private static final int HOST = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;
  private static final ComponentType<Position> POSITION = ComponentType.of(Position.class);

  private record Imported(long buffer, long memory) {}

  static void main() {
    try (Arena arena = Arena.ofConfined();
        CallersGpu gpu = new CallersGpu();
        World world = World.create()) {
      Map<Integer, Imported> imports = new HashMap<>();
      // An import must go before its slab does. The world has waited for all leases by then.
      var _ = world.memory().onSlabRelease(slab -> drop(gpu.device, imports.remove(slab.id())));
      long rock = world.spawn(new Position(1, 2, 3));

      // This "renderer" copies each changed column of x into a buffer that we can print.
      MemorySegment result = arena.allocate(Slab.ALIGNMENT, Slab.ALIGNMENT);
      Imported target = importMemory(gpu.device, result);
      Query<Row> drawn = world.query(QuerySpec.builder().read(Position.class).build());
      ColumnChanges changes = new ColumnChanges();
      ColumnChanges.Visitor draw =
          (slab, offset, bytes) -> {
            Imported source =
                imports.computeIfAbsent(slab.id(), _ -> importMemory(gpu.device, slab.memory()));
            var region = VkBufferCopy.create(1).srcOffset(offset).size(bytes);
            vkCmdCopyBuffer(gpu.commands, source.buffer, target.buffer, region);
          };

      for (int frame = 0; frame < 2; frame++) {
        gpu.begin();
        drawn.forEachChunk(chunk -> changes.collect(chunk, POSITION, new int[] {0}, draw));
        changes.endRound();
        gpu.submit();
        Lease lease = drawn.lease(gpu::awaitFence);

        world.set(rock, new Position(7, 8, 9)); // Waits for the fence by itself.
        IO.println("The GPU read x = " + result.get(JAVA_FLOAT, 0) + "; leased: " + lease.isHeld());
      }
      drop(gpu.device, target);
    }
  }

  private static Imported importMemory(VkDevice device, MemorySegment host) {
    try (MemoryStack stack = stackPush()) {
      var external =
          VkExternalMemoryBufferCreateInfo.calloc(stack).sType$Default().handleTypes(HOST);
      var info =
          VkBufferCreateInfo.calloc(stack).sType$Default().pNext(external).size(host.byteSize());
      info.usage(VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
      long[] buffer = {0};
      CallersGpu.check(vkCreateBuffer(device, info, null, buffer));

      var allowed = VkMemoryHostPointerPropertiesEXT.calloc(stack).sType$Default();
      CallersGpu.check(vkGetMemoryHostPointerPropertiesEXT(device, HOST, host.address(), allowed));
      var source = VkImportMemoryHostPointerInfoEXT.calloc(stack).sType$Default().handleType(HOST);
      var allocation =
          VkMemoryAllocateInfo.calloc(stack)
              .sType$Default()
              .pNext(source.pHostPointer(host.address()))
              .allocationSize(host.byteSize())
              .memoryTypeIndex(Integer.numberOfTrailingZeros(allowed.memoryTypeBits()));
      long[] memory = {0};
      CallersGpu.check(vkAllocateMemory(device, allocation, null, memory));
      CallersGpu.check(vkBindBufferMemory(device, buffer[0], memory[0], 0));
      return new Imported(buffer[0], memory[0]);
    }
  }

  private static void drop(VkDevice device, @Nullable Imported imported) {
    if (imported != null) {
      vkDestroyBuffer(device, imported.buffer, null);
      vkFreeMemory(device, imported.memory, null);
    }
  }
}

/* Output:
 * The GPU read x = 1.0; leased: false
 * The GPU read x = 7.0; leased: false
 */
