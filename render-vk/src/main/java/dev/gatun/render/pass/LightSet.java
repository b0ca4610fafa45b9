package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.error.RenderError;
import dev.gatun.render.light.EnvironmentSpec;
import dev.gatun.render.light.LightClusters;
import dev.gatun.render.light.LightList;
import dev.gatun.render.shader.Shader;
import dev.gatun.render.view.View;
import dev.gatun.render.vk.BatchedTransfers;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.joml.Vector3d;
import org.joml.Vector4d;

/**
 * Gives shaders a frame's lights and its environment: in set 3, and the end of the frame's block.
 */
final class LightSet implements Owned {
  /** How many values {@link #prepare} can return. */
  static final int VARIANTS = 4;

  private static final int INDEX = 3;
  private static final int LIGHTS = 0;
  private static final int LISTS = 1;
  private static final int FIRST_IMAGE = 2;

  private static final int CLUSTERED = 1;
  private static final int ENVIRONMENT = 2;

  private static final int BLOCK_LIGHTS = 128;
  private static final int BLOCK_LIGHTS_OFFSET = 112;
  static final int BLOCK_BYTES = BLOCK_LIGHTS_OFFSET + BLOCK_LIGHTS * LightList.BYTES;
  // Lavapipe ends a shader's loops after 65,535 rounds in all, and a GPU would be reset.
  private static final int MOST_IN_A_CLUSTER = 65_000;
  // On lavapipe, in lights of the block: a light from a list, and finding the list.
  private static final double LISTED_COST = 3;
  private static final double LOOKUP_COST = 4;
  // Parallel rays would all meet one point of the background, so they get the default perspective.
  private static final double PARALLEL_BACKGROUND_HEIGHT = 2 * Math.tan(Math.toRadians(25));

  private final Owner owner = new Owner();
  private final LightClusters clusters = new LightClusters();
  private final Vector4d plane = new Vector4d();
  private final Vector3d axis = new Vector3d();
  private final long storageLimit;
  private final DescriptorSet set;
  private final MemorySegment block;
  private final ByteBuffer out;
  private final BoundBuffer lights;
  private final BoundBuffer lists;
  private final EnvironmentImages images;
  private final PipelineVariants background;
  private boolean showsBackground;

  /** Returns the types of the set's bindings. */
  static int[] bindings() {
    int storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    int image = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return new int[] {storage, storage, image, image, image, image};
  }

  LightSet(
      Device device,
      BatchedTransfers transfers,
      PipelineLayout layout,
      AttachmentFormats formats,
      FrameUniforms uniforms) {
    block = uniforms.lights();
    out = block.asByteBuffer().order(ByteOrder.nativeOrder());
    storageLimit = device.adapter().limits().storageBytes();
    try {
      set = owner.own(new DescriptorSet(layout, INDEX, "lights"));
      lights =
          owner.own(new BoundBuffer(device, set, LIGHTS, "lights", 0, GpuBuffer.Memory.UPLOAD));
      lists =
          owner.own(new BoundBuffer(device, set, LISTS, "light lists", 0, GpuBuffer.Memory.UPLOAD));
      images = owner.own(new EnvironmentImages(device, transfers, set, FIRST_IMAGE));
      background =
          owner.own(
              new PipelineVariants(
                  1,
                  _ ->
                      new PipelineBuilder(
                              "background",
                              Shader.SCREEN_VERT.code(),
                              Shader.BACKGROUND_FRAG.code())
                          .build(layout, formats.scene())));
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  /** Fills the set, before it is bound, and returns the constant {@code LIGHTING} for the frame. */
  int prepare(View view, Lighting lighting) {
    int inBlock = Math.min(lighting.endless.size(), BLOCK_LIGHTS);
    lighting.endless.copyTo(block, BLOCK_LIGHTS_OFFSET, inBlock);
    LightList rest = clusters.cull(view, lighting.endless, inBlock, lighting.ranged);
    // Either way the lights are summed in the same order.
    boolean clustered =
        inBlock + rest.size() > BLOCK_LIGHTS
            || rest.size() > LOOKUP_COST + LISTED_COST * clusters.overlap();
    if (clustered) {
      writeLists(rest);
    } else {
      rest.copyTo(block, BLOCK_LIGHTS_OFFSET + inBlock * LightList.BYTES, rest.size());
      inBlock += rest.size();
    }
    out.clear();
    out.putInt(clusters.cells(0)).putInt(clusters.cells(1)).putInt(clusters.cells(2));
    out.putInt(inBlock);
    clusters.depthPlane(plane);
    put(plane.x, plane.y, plane.z, plane.w);
    out.putFloat((float) clusters.firstSlice()).putFloat((float) clusters.slicesPerUnit());

    EnvironmentSpec environment = lighting.environment;
    images.hold(environment == null ? null : environment.cube());
    showsBackground = environment != null && environment.shown();
    if (environment != null) {
      writeEnvironment(view, environment);
    }
    return (clustered ? CLUSTERED : 0) | (environment == null ? 0 : ENVIRONMENT);
  }

  private void writeLists(LightList listed) {
    long bytes = (long) listed.size() * LightList.BYTES;
    if (bytes > storageLimit) {
      throw RenderError.RENDER_LIMIT.exception(
          "%s lights are in view, and the device has room for %s. Hide some."
              .formatted(listed.size(), storageLimit / LightList.BYTES));
    }
    int longest = clusters.assign();
    if (longest > MOST_IN_A_CLUSTER) {
      throw RenderError.RENDER_LIMIT.exception(
          "More than %s lights reach one region of the view. Give them shorter ranges, or merge them."
              .formatted(MOST_IN_A_CLUSTER));
    }
    lights.reserve(bytes);
    lists.reserve(clusters.bytes());
    listed.copyTo(lights.get().mapped(), 0, listed.size());
    clusters.copyTo(lists.get().mapped());
  }

  private void writeEnvironment(View view, EnvironmentSpec environment) {
    // Kept so low that a product with a texel is never infinite.
    double scale = Math.min(1e30, (double) environment.intensity() * environment.cube().scale());
    out.putFloat((float) Math.cos(environment.turn()))
        .putFloat((float) Math.sin(environment.turn()));
    put(
        scale,
        environment.blur(),
        environment.cube().mirror().side(),
        environment.cube().specular().count() - 1);
    double height = view.isOrthographic() ? PARALLEL_BACKGROUND_HEIGHT : view.heightAt(1);
    putRay(view, height / view.height(), 0, 0);
    putRay(view, 0, -height / view.height(), 0);
    putRay(view, -height * view.aspect() / 2, height / 2, -1);
  }

  private void putRay(View view, double x, double y, double z) {
    axis.set(x, y, z).rotate(view.rotation());
    put(axis.x, axis.y, axis.z, 0);
  }

  private void put(double x, double y, double z, double w) {
    out.putFloat((float) x).putFloat((float) y).putFloat((float) z).putFloat((float) w);
  }

  void bind(Recorder recorder) {
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, set);
  }

  /** Draws the environment, if it is shown, wherever no depth has been written. */
  void drawBackground(Recorder recorder) {
    if (showsBackground) {
      recorder.bind(background.get(0));
      vkCmdDraw(recorder.handle(), 3, 1, 0, 0);
    }
  }

  @Override
  public void close() {
    owner.close();
  }
}
