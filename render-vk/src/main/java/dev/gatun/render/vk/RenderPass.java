package dev.gatun.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VkClearColorValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;
import org.lwjgl.vulkan.VkViewport;

/** A reusable dynamic-rendering pass. Its viewport is flipped, so that y points up. */
public final class RenderPass {
  private record Attachment(GpuImage image, GpuImage result, VkClearColorValue clear) {}

  private final List<Attachment> colors = new ArrayList<>();
  private final VkRenderingAttachmentInfo.Buffer colorInfos = VkRenderingAttachmentInfo.create(2);
  private final VkRenderingAttachmentInfo depthInfo = VkRenderingAttachmentInfo.create();
  private final VkRenderingInfo info = VkRenderingInfo.create().sType$Default().layerCount(1);
  private final VkViewport.Buffer viewport = VkViewport.create(1);
  private final VkRect2D.Buffer scissor = VkRect2D.create(1);
  private @Nullable GpuImage depth;

  /** Starts a pass with no attachments. */
  public RenderPass(int width, int height) {
    viewport.y(height).width(width).height(-height).maxDepth(1);
    area(0, 0, width, height);
  }

  /** Adds a cleared colour attachment, which is resolved into {@code result} if that differs. */
  public RenderPass color(GpuImage image, GpuImage result) {
    VkRenderingAttachmentInfo attachment = colorInfos.clear().get(colors.size());
    describe(attachment, image, ImageUse.COLOR, VK_ATTACHMENT_LOAD_OP_CLEAR);
    if (image.handle != result.handle) {
      attachment
          .storeOp(VK_ATTACHMENT_STORE_OP_DONT_CARE)
          .resolveMode(VK_RESOLVE_MODE_AVERAGE_BIT)
          .resolveImageView(result.view)
          .resolveImageLayout(ImageUse.COLOR.layout);
    }
    colors.add(new Attachment(image, result, attachment.clearValue().color()));
    info.pColorAttachments(colorInfos.limit(colors.size()));
    return this;
  }

  /** Spares the first attachment its clearing, for a pass that writes every pixel. */
  public RenderPass overwritten() {
    colorInfos.get(0).loadOp(VK_ATTACHMENT_LOAD_OP_DONT_CARE);
    return this;
  }

  /** Sets the depth attachment, which is cleared to the far plane. */
  public RenderPass depth(GpuImage image) {
    depth = image;
    describe(depthInfo, image, ImageUse.DEPTH, VK_ATTACHMENT_LOAD_OP_CLEAR);
    info.pDepthAttachment(depthInfo);
    return this;
  }

  private static void describe(
      VkRenderingAttachmentInfo attachment, GpuImage image, ImageUse use, int load) {
    attachment
        .sType$Default()
        .imageView(image.view)
        .imageLayout(use.layout)
        .loadOp(load)
        .storeOp(VK_ATTACHMENT_STORE_OP_STORE);
  }

  /** Limits drawing to a rectangle inside the attachments. */
  public void area(int x, int y, int width, int height) {
    scissor.offset().set(x, y);
    scissor.extent().set(width, height);
    info.renderArea(scissor.get(0));
  }

  /** Sets the colour that the first attachment is cleared to. */
  public void clearTo(Vector3fc color, float alpha) {
    colors
        .getFirst()
        .clear
        .float32(0, color.x())
        .float32(1, color.y())
        .float32(2, color.z())
        .float32(3, alpha);
  }

  /** Readies the attachments and begins the pass, with no culling. */
  public void begin(Recorder recorder) {
    for (int i = 0; i < colors.size(); i++) {
      Attachment color = colors.get(i);
      recorder.discard(color.image, ImageUse.COLOR);
      if (color.image.handle != color.result.handle) {
        recorder.discard(color.result, ImageUse.COLOR);
      }
    }
    if (depth != null) {
      recorder.discard(depth, ImageUse.DEPTH);
    }
    VkCommandBuffer commands = recorder.handle();
    vkCmdBeginRendering(commands, info);
    vkCmdSetViewport(commands, 0, viewport);
    vkCmdSetScissor(commands, 0, scissor);
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
  }

  /** Ends the pass, and readies its colour results for {@code next}. */
  public void end(Recorder recorder, ImageUse next) {
    vkCmdEndRendering(recorder.handle());
    for (int i = 0; i < colors.size(); i++) {
      recorder.prepare(colors.get(i).result, next);
    }
  }
}
