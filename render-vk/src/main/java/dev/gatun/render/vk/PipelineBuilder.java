package dev.gatun.render.vk;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDepthStencilStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDynamicStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRenderingCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkVertexInputAttributeDescription;
import org.lwjgl.vulkan.VkVertexInputBindingDescription;

/** Describes a graphics pipeline. Viewport, scissor, culling, winding and bias are dynamic. */
public final class PipelineBuilder {
  /** How fragments combine with the attachments. Colours have their alpha multiplied in. */
  public enum Blend {
    /** Writes colour and depth. */
    REPLACE(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ZERO),
    /** Writes depth alone. */
    DEPTH_ONLY(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ZERO),
    /** Writes colour alone, as do the rest. */
    PAINT(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ZERO),
    ADD(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE),
    OVER(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA),
    /** As {@link #OVER}, but adds nothing to the attachment's alpha. */
    DIM(VK_BLEND_FACTOR_ZERO, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA),
    /** As {@link #OVER}, by the alpha of the shader's second output. */
    COVER(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA);

    private final int alphaAdded;
    private final int kept;

    Blend(int alphaAdded, int kept) {
      this.alphaAdded = alphaAdded;
      this.kept = kept;
    }
  }

  /** The attachments of a pass; a depth format of 0 means none. */
  public record Target(List<Integer> colorFormats, int depthFormat, int samples) {}

  private record Stream(int rate, int stride, List<Integer> formats, List<Integer> offsets) {}

  private final String name;
  private final byte[] vertexCode;
  private final byte[] fragmentCode;
  private final List<Stream> streams = new ArrayList<>();
  private int[] constants = {};
  private int topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  private Blend blend = Blend.REPLACE;
  private boolean biased;

  /** Starts an opaque triangle pipeline with no vertex input. */
  public PipelineBuilder(String name, byte[] vertexCode, byte[] fragmentCode) {
    this.name = name;
    this.vertexCode = vertexCode;
    this.fragmentCode = fragmentCode;
  }

  /** Specializes the constant with id i to {@code values[i]}, in both stages. */
  public PipelineBuilder constants(int... values) {
    constants = values;
    return this;
  }

  /** Sets a {@code VkPrimitiveTopology}. */
  public PipelineBuilder topology(int value) {
    topology = value;
    return this;
  }

  /** Sets the blending. */
  public PipelineBuilder blend(Blend value) {
    blend = value;
    return this;
  }

  /** Takes a depth bias from {@code vkCmdSetDepthBias}. */
  public PipelineBuilder biased() {
    biased = true;
    return this;
  }

  /** Adds a vertex binding of attributes that lie back to back, at the next free locations. */
  public PipelineBuilder stream(int rate, int... formats) {
    List<Integer> offsets = new ArrayList<>();
    int stride = 0;
    for (int format : formats) {
      offsets.add(stride);
      stride +=
          switch (format) {
            case VK_FORMAT_R32G32_SFLOAT -> 8;
            case VK_FORMAT_R32G32B32_SFLOAT -> 12;
            case VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R32G32B32A32_UINT -> 16;
            default -> throw new AssertionError(format);
          };
    }
    streams.add(new Stream(rate, stride, Arrays.stream(formats).boxed().toList(), offsets));
    return this;
  }

  /** Creates the pipeline. Depth is reversed: nearer is greater. */
  public Pipeline build(PipelineLayout layout, Target target) {
    Device device = layout.device;
    try (MemoryStack stack = stackPush();
        Owner modules = new Owner()) {
      var stages = VkPipelineShaderStageCreateInfo.calloc(2, stack);
      Pipeline.fill(
          stages.get(0), device, modules, VK_SHADER_STAGE_VERTEX_BIT, vertexCode, constants);
      Pipeline.fill(
          stages.get(1), device, modules, VK_SHADER_STAGE_FRAGMENT_BIT, fragmentCode, constants);
      int[] colors = target.colorFormats.stream().mapToInt(Integer::intValue).toArray();
      var info =
          VkGraphicsPipelineCreateInfo.calloc(1, stack)
              .sType$Default()
              .layout(layout.handle)
              .pStages(stages)
              .pVertexInputState(vertexInput(stack))
              .pInputAssemblyState(
                  VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .topology(topology))
              .pViewportState(
                  VkPipelineViewportStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .viewportCount(1)
                      .scissorCount(1))
              .pRasterizationState(
                  VkPipelineRasterizationStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .lineWidth(1)
                      .depthBiasEnable(biased))
              .pMultisampleState(
                  VkPipelineMultisampleStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .rasterizationSamples(target.samples))
              .pDepthStencilState(
                  VkPipelineDepthStencilStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .depthTestEnable(target.depthFormat != 0)
                      .depthWriteEnable(blend == Blend.REPLACE || blend == Blend.DEPTH_ONLY)
                      .depthCompareOp(VK_COMPARE_OP_GREATER_OR_EQUAL))
              .pColorBlendState(blending(stack, colors.length))
              .pDynamicState(
                  VkPipelineDynamicStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .pDynamicStates(
                          stack.ints(
                              VK_DYNAMIC_STATE_VIEWPORT,
                              VK_DYNAMIC_STATE_SCISSOR,
                              VK_DYNAMIC_STATE_CULL_MODE,
                              VK_DYNAMIC_STATE_FRONT_FACE,
                              VK_DYNAMIC_STATE_DEPTH_BIAS)))
              .pNext(
                  VkPipelineRenderingCreateInfo.calloc(stack)
                      .sType$Default()
                      .colorAttachmentCount(colors.length)
                      .pColorAttachmentFormats(stack.ints(colors))
                      .depthAttachmentFormat(target.depthFormat));
      return new Pipeline(
          device,
          VK_PIPELINE_BIND_POINT_GRAPHICS,
          device.create(
              VK_OBJECT_TYPE_PIPELINE,
              name,
              "vkCreateGraphicsPipelines",
              out -> vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, info, null, out)));
    }
  }

  private VkPipelineVertexInputStateCreateInfo vertexInput(MemoryStack stack) {
    var bindings = VkVertexInputBindingDescription.calloc(streams.size(), stack);
    var attributes =
        VkVertexInputAttributeDescription.calloc(
            streams.stream().mapToInt(stream -> stream.formats.size()).sum(), stack);
    int location = 0;
    for (int b = 0; b < streams.size(); b++) {
      Stream stream = streams.get(b);
      bindings.get(b).set(b, stream.stride, stream.rate);
      for (int a = 0; a < stream.formats.size(); a++, location++) {
        attributes.get(location).set(location, b, stream.formats.get(a), stream.offsets.get(a));
      }
    }
    return VkPipelineVertexInputStateCreateInfo.calloc(stack)
        .sType$Default()
        .pVertexBindingDescriptions(bindings)
        .pVertexAttributeDescriptions(attributes);
  }

  private VkPipelineColorBlendStateCreateInfo blending(MemoryStack stack, int count) {
    var attachments = VkPipelineColorBlendAttachmentState.calloc(count, stack);
    for (VkPipelineColorBlendAttachmentState attachment : attachments) {
      attachment
          .blendEnable(blend.kept != VK_BLEND_FACTOR_ZERO)
          .srcColorBlendFactor(VK_BLEND_FACTOR_ONE)
          .dstColorBlendFactor(blend.kept)
          .srcAlphaBlendFactor(blend.alphaAdded)
          .dstAlphaBlendFactor(blend.kept)
          .colorWriteMask(blend == Blend.DEPTH_ONLY ? 0 : 0xF);
    }
    return VkPipelineColorBlendStateCreateInfo.calloc(stack)
        .sType$Default()
        .pAttachments(attachments);
  }
}
