package dev.gatun.render.vk;

import static dev.gatun.render.vk.VkResults.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTExternalMemoryHost.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.error.GatunException;
import dev.gatun.render.error.RenderError;
import java.lang.foreign.MemorySegment;
import java.nio.LongBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkExternalBufferProperties;
import org.lwjgl.vulkan.VkExternalMemoryBufferCreateInfo;
import org.lwjgl.vulkan.VkImportMemoryHostPointerInfoEXT;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryHostPointerPropertiesEXT;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDeviceExternalBufferInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;

/** A storage buffer over host memory that somebody else owns and that must outlive it. */
public final class ImportedBuffer implements Owned {
  private static final int HANDLE_TYPE = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;
  private static final int USAGE = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

  private final Owner owner = new Owner();
  private final long handle;

  /** Imports {@code host} whole, or throws {@link RenderError#IMPORT_REFUSED}. */
  public ImportedBuffer(Device device, String name, MemorySegment host) {
    // Some drivers accept a misaligned import and then misbehave.
    long alignment = device.adapter().importAlignment();
    if (alignment == 0) {
      throw refused(device, "it lacks " + Adapter.IMPORT_EXTENSION);
    }
    if (host.address() % alignment != 0 || host.byteSize() % alignment != 0) {
      throw refused(device, name + " is not aligned to, and sized in, " + alignment + " bytes");
    }
    long limit = device.adapter().limits().bufferBytes();
    if (host.byteSize() > limit) {
      throw refused(
          device,
          "%s has %s bytes, and a buffer at most %s".formatted(name, host.byteSize(), limit));
    }
    try (MemoryStack stack = stackPush()) {
      requireImportableUsage(stack, device);
      var info =
          VkBufferCreateInfo.calloc(stack)
              .sType$Default()
              .size(host.byteSize())
              .usage(USAGE)
              .pNext(
                  VkExternalMemoryBufferCreateInfo.calloc(stack)
                      .sType$Default()
                      .handleTypes(HANDLE_TYPE));
      long buffer =
          device.create(
              VK_OBJECT_TYPE_BUFFER,
              name,
              "vkCreateBuffer",
              out -> vkCreateBuffer(device.handle(), info, null, out));
      handle = buffer;
      owner.onClose(() -> vkDestroyBuffer(device.handle(), buffer, null));
      bind(stack, device, name, host);
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  private static void requireImportableUsage(MemoryStack stack, Device device) {
    var info =
        VkPhysicalDeviceExternalBufferInfo.calloc(stack)
            .sType$Default()
            .usage(USAGE)
            .handleType(HANDLE_TYPE);
    var answer = VkExternalBufferProperties.calloc(stack).sType$Default();
    vkGetPhysicalDeviceExternalBufferProperties(device.adapter().handle(), info, answer);
    int features = answer.externalMemoryProperties().externalMemoryFeatures();
    if ((features & VK_EXTERNAL_MEMORY_FEATURE_IMPORTABLE_BIT) == 0) {
      throw refused(device, "it does not import host memory as storage buffers");
    }
  }

  private void bind(MemoryStack stack, Device device, String name, MemorySegment host) {
    VkDevice vk = device.handle();
    var pointer = VkMemoryHostPointerPropertiesEXT.calloc(stack).sType$Default();
    int result = vkGetMemoryHostPointerPropertiesEXT(vk, HANDLE_TYPE, host.address(), pointer);
    var needs = VkMemoryRequirements.calloc(stack);
    vkGetBufferMemoryRequirements(vk, handle, needs);
    int type = coherentType(stack, device, pointer.memoryTypeBits() & needs.memoryTypeBits());
    if (result != VK_SUCCESS || type < 0 || needs.size() > host.byteSize()) {
      throw refused(device, "it has no coherent memory type that fits " + name);
    }
    var info =
        VkMemoryAllocateInfo.calloc(stack)
            .sType$Default()
            .allocationSize(host.byteSize())
            .memoryTypeIndex(type)
            .pNext(
                VkImportMemoryHostPointerInfoEXT.calloc(stack)
                    .sType$Default()
                    .handleType(HANDLE_TYPE)
                    .pHostPointer(host.address()));
    LongBuffer allocated = stack.mallocLong(1);
    result = vkAllocateMemory(vk, info, null, allocated);
    if (result != VK_SUCCESS) {
      throw refused(device, "vkAllocateMemory gave VkResult " + result + " for " + name);
    }
    long memory = allocated.get(0);
    owner.onClose(() -> vkFreeMemory(vk, memory, null));
    check(vkBindBufferMemory(vk, handle, memory, 0), "vkBindBufferMemory");
  }

  private static int coherentType(MemoryStack stack, Device device, int allowed) {
    var memory = VkPhysicalDeviceMemoryProperties.calloc(stack);
    vkGetPhysicalDeviceMemoryProperties(device.adapter().handle(), memory);
    for (int i = 0; i < memory.memoryTypeCount(); i++) {
      int flags = memory.memoryTypes(i).propertyFlags();
      if ((allowed & (1 << i)) != 0 && (flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) != 0) {
        return i;
      }
    }
    return -1;
  }

  /** Returns an {@link RenderError#IMPORT_REFUSED} for a reason that {@link #why} gives back. */
  public static GatunException refused(Device device, String reason) {
    return RenderError.IMPORT_REFUSED.exception(
        device.adapter().name()
            + " cannot read the world's memory in place: "
            + reason
            + ". Use the transfer mode copy or auto.",
        new UnsupportedOperationException(reason));
  }

  /** Returns why an import failed, without the advice that a refusal ends in. */
  public static String why(GatunException failure) {
    return String.valueOf(
        failure.getCause() instanceof UnsupportedOperationException reason
            ? reason.getMessage()
            : failure.getMessage());
  }

  /** Returns the handle. */
  public long handle() {
    return handle;
  }

  @Override
  public void close() {
    owner.close();
  }
}
