package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Surface.Channel;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.texture.Textures;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineLayout;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import org.joml.Matrix3x2fc;
import org.joml.Vector3fc;
import org.joml.Vector4fc;

/** A surface as the descriptor set of {@code material.glsl}. */
final class GpuMaterial implements Owned {
  private static final int BYTES = 224;
  private static final Texture WHITE = Texture.of(new Picture(1, 1, new byte[] {-1, -1, -1, -1}));

  private final Owner owner = new Owner();
  final Surface surface;
  final DescriptorSet set;

  GpuMaterial(Device device, PipelineLayout layout, Textures textures, Surface surface) {
    this.surface = surface;
    try {
      GpuBuffer buffer =
          owner.own(
              new GpuBuffer(
                  device,
                  "material",
                  BYTES,
                  VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                  GpuBuffer.Memory.UPLOAD));
      set = owner.own(new DescriptorSet(layout, Bindings.MATERIAL_SET, "material"));
      set.write(0, buffer.handle());
      FloatBuffer out =
          buffer.mapped().asByteBuffer().order(ByteOrder.nativeOrder()).asFloatBuffer();
      Vector4fc base = surface.baseColor();
      Vector3fc glow = surface.emissive();
      out.put(base.x()).put(base.y()).put(base.z()).put(base.w());
      out.put(glow.x()).put(glow.y()).put(glow.z()).put(surface.cutoff());
      out.put(surface.metallic()).put(surface.roughness());
      out.put(surface.textures().containsKey(Channel.NORMAL) ? surface.normalScale() : 0);
      out.put(surface.occlusionStrength());
      int binding = 1;
      for (Channel channel : Channel.values()) {
        Texture texture = surface.textures().getOrDefault(channel, WHITE);
        boolean srgb = channel == Channel.BASE_COLOR || channel == Channel.EMISSIVE;
        boolean cutOut =
            channel == Channel.BASE_COLOR
                && surface.alpha() == Surface.Alpha.MASK
                && surface.cutoff() > 0;
        set.write(
            binding++, textures.image(texture.picture(), srgb, cutOut), textures.sampler(texture));
        Matrix3x2fc m = texture.transform();
        out.put(m.m00()).put(m.m10()).put(m.m20()).put(texture.coordinateSet());
        out.put(m.m01()).put(m.m11()).put(m.m21()).put(0);
      }
      out.put(surface.unlit() ? 1 : 0);
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  @Override
  public void close() {
    owner.close();
  }
}
