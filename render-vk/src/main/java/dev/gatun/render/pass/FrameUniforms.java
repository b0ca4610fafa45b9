package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.view.View;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.Owned;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3fc;
import org.joml.Vector4d;
import org.joml.Vector4dc;

/** Writes the {@code Frame} block of {@code frame.glsl}. */
final class FrameUniforms implements Owned {
  private static final int LIGHTS_OFFSET = 384;
  private static final int BYTES = LIGHTS_OFFSET + LightSet.BLOCK_BYTES;
  // How far towards the light, in radii of the shadowed region, things still cast shadows.
  private static final double CASTER_REACH = 4;

  private final GpuBuffer buffer;
  private final ByteBuffer out;
  private final Matrix4d camera = new Matrix4d();
  private final Matrix4d shadow = new Matrix4d();
  private final Vector3d point = new Vector3d();
  private final Vector4d vector = new Vector4d();

  FrameUniforms(Device device, DescriptorSet frameSet) {
    buffer =
        new GpuBuffer(
            device,
            "frame uniforms",
            BYTES,
            VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
            GpuBuffer.Memory.UPLOAD);
    out = buffer.mapped().asByteBuffer().order(ByteOrder.nativeOrder());
    frameSet.write(Bindings.FRAME, buffer.handle());
  }

  /** Returns the end of the block, which {@link LightSet} writes. */
  MemorySegment lights() {
    return buffer.mapped().asSlice(LIGHTS_OFFSET);
  }

  /** Writes the start of the block; {@code shadowSize} is 0 when nothing casts shadows. */
  void write(View view, Lighting lighting, int shadowSize) {
    view.viewProjection(camera);
    double texel = shadowSize > 0 ? fitShadow(view, lighting, shadowSize) : 0;
    out.clear();
    putMatrix(camera);
    putMatrix(shadow);
    putPlanes(camera);
    putPlanes(shadow);
    if (view.isOrthographic()) {
      put(vector.set(view.rotation().transformPositiveZ(point), 0));
    } else {
      put(vector.set(view.position(), 1));
    }
    put(vector.set(lighting.ambient, 0));
    double focal = 2 / view.heightAt(1);
    put(vector.set(view.width(), view.height(), focal / view.aspect(), focal));
    out.putFloat((float) texel).putInt(shadowSize > 0 ? lighting.shadowLight : -1);
  }

  /**
   * Aims the shadow map at a sphere around the near part of the view, and returns a texel's size. A
   * sphere keeps its size as the view turns, and moving it by whole texels keeps edges still.
   */
  private double fitShadow(View view, Lighting lighting, int size) {
    double near = view.near();
    double far = Math.min(view.far(), near + lighting.shadowDistance);
    double diagonal = Math.hypot(1, view.aspect()) / 2;
    double nearReach = view.heightAt(near) * diagonal;
    double farReach = view.heightAt(far) * diagonal;
    double middle =
        Math.min(
            far, (near + far + (farReach * farReach - nearReach * nearReach) / (far - near)) / 2);
    double radius = Math.hypot(far - middle, farReach);
    double texel = 2 * radius / size;

    Vector3fc toLight = lighting.towardsShadowLight;
    int steep = Math.abs(toLight.y()) > 0.99 ? 1 : 0;
    shadow.setLookAlong(-toLight.x(), -toLight.y(), -toLight.z(), steep, 1 - steep, 0);
    shadow.transformPosition(point.set(0, 0, -middle).rotate(view.rotation()).add(view.position()));
    double depth = (1 + CASTER_REACH) * radius;
    shadow
        .translateLocal(
            -Math.rint(point.x / texel) * texel,
            -Math.rint(point.y / texel) * texel,
            radius - point.z)
        .scaleLocal(1 / radius, 1 / radius, 1 / depth);
    return texel;
  }

  private void putMatrix(Matrix4dc matrix) {
    for (int column = 0; column < 4; column++) {
      put(matrix.getColumn(column, vector));
    }
  }

  private void putPlanes(Matrix4dc matrix) {
    for (int plane = 0; plane < 6; plane++) {
      if (plane == Matrix4dc.PLANE_NZ) {
        // JOML expects depth to start at -1, and here it starts at 0.
        matrix.getRow(2, vector).normalize3();
      } else {
        matrix.frustumPlane(plane, vector);
      }
      put(vector.isFinite() ? vector : vector.set(0, 0, 0, 1));
    }
  }

  private void put(Vector4dc v) {
    out.putFloat((float) v.x())
        .putFloat((float) v.y())
        .putFloat((float) v.z())
        .putFloat((float) v.w());
  }

  @Override
  public void close() {
    buffer.close();
  }
}
