package dev.gatun.render.vk;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;

/** A graphics or compute pipeline. */
public final class Pipeline implements Owned {
  private final Device device;
  final int bindPoint;
  final long handle;

  Pipeline(Device device, int bindPoint, long handle) {
    this.device = device;
    this.bindPoint = bindPoint;
    this.handle = handle;
  }

  /** Creates a compute pipeline; {@code constants[i]} specializes the constant with id i. */
  public static Pipeline compute(
      PipelineLayout layout, String name, byte[] code, int... constants) {
    Device device = layout.device;
    try (MemoryStack stack = stackPush();
        Owner modules = new Owner()) {
      var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout.handle);
      fill(info.stage(), device, modules, VK_SHADER_STAGE_COMPUTE_BIT, code, constants);
      return new Pipeline(
          device,
          VK_PIPELINE_BIND_POINT_COMPUTE,
          device.create(
              VK_OBJECT_TYPE_PIPELINE,
              name,
              "vkCreateComputePipelines",
              out -> vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, info, null, out)));
    }
  }

  /** Describes one stage, in the caller's stack frame, with a module that {@code modules} owns. */
  static void fill(
      VkPipelineShaderStageCreateInfo stage,
      Device device,
      Owner modules,
      int kind,
      byte[] code,
      int[] constants) {
    MemoryStack stack = MemoryStack.stackGet();
    ByteBuffer words = MemoryUtil.memAlloc(code.length).put(0, code);
    modules.onClose(() -> MemoryUtil.memFree(words));
    var info = VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(words);
    long module =
        device.create(
            VK_OBJECT_TYPE_SHADER_MODULE,
            "shader",
            "vkCreateShaderModule",
            out -> vkCreateShaderModule(device.handle(), info, null, out));
    modules.onClose(() -> vkDestroyShaderModule(device.handle(), module, null));
    stage.sType$Default().stage(kind).module(module).pName(stack.UTF8("main"));
    if (constants.length > 0) {
      var entries = VkSpecializationMapEntry.calloc(constants.length, stack);
      ByteBuffer data = stack.malloc(Integer.BYTES, constants.length * Integer.BYTES);
      for (int i = 0; i < constants.length; i++) {
        entries.get(i).set(i, i * Integer.BYTES, Integer.BYTES);
        data.putInt(i * Integer.BYTES, constants[i]);
      }
      stage.pSpecializationInfo(
          VkSpecializationInfo.calloc(stack).pMapEntries(entries).pData(data));
    }
  }

  @Override
  public void close() {
    vkDestroyPipeline(device.handle(), handle, null);
  }
}
