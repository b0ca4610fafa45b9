package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.texture.Atlas;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GrowingBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Sampler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;
import org.joml.Vector3fc;
import org.joml.Vector4fc;

/**
 * Writes the buffer of {@code assets.glsl} whenever the store has changed, and sums the store up.
 *
 * <p>A batch is the opaque items that one command can draw: those of one surface, topology and
 * winding, whatever their meshes.
 */
final class AssetTable implements Owned {
  private static final int MESH_WORDS = 12;
  private static final int SURFACE_WORDS = 60;
  private static final int IMAGE_WORDS = 3;
  private static final int MAX_SURFACES = 1 << 21;
  // In the order of the shapes of queue.glsl.
  private static final List<Geometry.Topology> SHAPES =
      List.of(Geometry.Topology.TRIANGLES, Geometry.Topology.LINES, Geometry.Topology.POINTS);
  private static final int BATCHES_A_SURFACE = 2 * SHAPES.size();
  private static final Matrix3x2fc UNMOVED = new Matrix3x2f();

  /** A batch that can occur, with the most draws that it can have. */
  record Batch(int index, GpuMaterial material, Geometry.Topology topology, int capacity) {
    boolean mirrored() {
      return index % 2 == 1;
    }
  }

  private final AssetStore store;
  private final DescriptorSet frameSet;
  private final Sampler sampler;
  private final GrowingBuffer buffer;
  private final long limit;
  private int version = -1;

  final List<Batch> batches = new ArrayList<>();

  /** The words at which the meshes, surfaces, images, frames and batches start. */
  final int[] sections = new int[5];

  /** The sum of the batches' capacities. */
  long capacity;

  boolean blends;
  boolean blendsTextures;
  boolean blendsSolids;

  AssetTable(Device device, AssetStore store, DescriptorSet frameSet, Sampler sampler) {
    this.store = store;
    this.frameSet = frameSet;
    this.sampler = sampler;
    limit = device.adapter().limits().storageBytes();
    buffer =
        new GrowingBuffer(
            device, "assets", VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GpuBuffer.Memory.UPLOAD);
  }

  /** Returns one more than the highest index that a batch can have. */
  int batchLimit() {
    return BATCHES_A_SURFACE * store.surfaces.size();
  }

  /** Catches up with the store. The GPU must be idle. */
  void update() {
    if (version == store.version) {
      return;
    }
    store.readyBlendedMeshes();
    long frames = store.images.stream().mapToLong(image -> image.regions().size()).sum();
    long words =
        store.ids.words().length
            + (long) MESH_WORDS * store.meshes.size()
            + (long) SURFACE_WORDS * store.surfaces.size()
            + (long) IMAGE_WORDS * store.images.size()
            + 2 * frames
            + batchLimit();
    if (words * Integer.BYTES > limit || store.surfaces.size() > MAX_SURFACES) {
      throw RenderError.RENDER_LIMIT.exception(
          "%s meshes, %s surfaces and %s frames are more than the device can list. Upload fewer, and vary Color instead."
              .formatted(store.meshes.size(), store.surfaces.size(), frames));
    }
    buffer.reserve(words * Integer.BYTES);
    ByteBuffer out =
        buffer
            .get()
            .mapped()
            .asSlice(0, words * Integer.BYTES)
            .asByteBuffer()
            .order(ByteOrder.LITTLE_ENDIAN);
    Arrays.stream(store.ids.words()).forEach(out::putInt);
    sections[0] = out.position() / Integer.BYTES;
    store.meshes.forEach(mesh -> putMesh(out, mesh));
    sections[1] = out.position() / Integer.BYTES;
    store.surfaces.forEach(surface -> putSurface(out, surface));
    sections[2] = out.position() / Integer.BYTES;
    int firstFrame = 0;
    for (AssetStore.StoredImage image : store.images) {
      out.putInt(firstFrame).putInt(image.regions().size()).putFloat(image.pixelsPerUnit());
      firstFrame += image.regions().size();
    }
    sections[3] = out.position() / Integer.BYTES;
    store.images.forEach(image -> image.regions().forEach(out::putLong));
    sections[4] = out.position() / Integer.BYTES;
    putBatches(out);

    frameSet.write(Bindings.ASSETS, buffer.get().handle());
    frameSet.write(Bindings.ATLAS, store.atlas.sampled(), sampler);
    version = store.version;
  }

  private static void putMesh(ByteBuffer out, AssetStore.StoredMesh mesh) {
    put(out, mesh.bounds.center(), mesh.bounds.radius());
    out.putInt(mesh.surface).putInt(SHAPES.indexOf(mesh.topology));
    for (MeshBuffers.Range range : List.of(mesh.range, mesh.blendedRange)) {
      out.putInt(range.indexCount()).putInt(range.firstIndex()).putInt(range.firstVertex());
    }
  }

  private void putSurface(ByteBuffer out, AssetStore.StoredSurface stored) {
    Surface surface = stored.surface;
    Vector4fc base = surface.baseColor();
    out.putFloat(base.x()).putFloat(base.y()).putFloat(base.z()).putFloat(base.w());
    put(out, surface.emissive(), surface.cutoff());
    out.putFloat(surface.metallic())
        .putFloat(surface.roughness())
        .putFloat(
            surface.textures().containsKey(Surface.Channel.NORMAL) ? surface.normalScale() : 0)
        .putFloat(surface.occlusionStrength())
        .putInt(
            (stored.blends() ? 1 : 0) | (surface.doubleSided() ? 2 : 0) | (surface.unlit() ? 4 : 0))
        .putLong(stored.billboardRegion);
    for (Surface.Channel channel : Surface.Channel.values()) {
      Texture texture = surface.textures().get(channel);
      Matrix3x2fc m = texture == null ? UNMOVED : texture.transform();
      out.putLong(stored.regions.getOrDefault(channel, Atlas.WHITE));
      out.putFloat(m.m00()).putFloat(m.m10()).putFloat(m.m20());
      out.putFloat(m.m01()).putFloat(m.m11()).putFloat(m.m21());
      out.putInt(texture == null ? 0 : texture.coordinateSet());
    }
    blends |= stored.blends();
    blendsTextures |= !stored.regions.isEmpty();
    blendsSolids |= stored.blends() && base.w() >= 0.998f;
  }

  /** Lists the batches, and writes where each one's draws start when it has room of its own. */
  private void putBatches(ByteBuffer out) {
    int[] all = new int[SHAPES.size()];
    int[] owners = new int[SHAPES.size() * store.surfaces.size()];
    for (AssetStore.StoredMesh mesh : store.meshes) {
      all[SHAPES.indexOf(mesh.topology)]++;
      owners[SHAPES.size() * mesh.surface + SHAPES.indexOf(mesh.topology)]++;
    }
    batches.clear();
    capacity = 0;
    for (int index = 0; index < batchLimit(); index++) {
      AssetStore.StoredSurface stored = store.surfaces.get(index / BATCHES_A_SURFACE);
      int shape = index % BATCHES_A_SURFACE / 2;
      int meshes = stored.wearable ? all[shape] : owners[index / 2];
      // Shaders read it only while the capacity is small.
      out.putInt((int) capacity);
      if (stored.material != null && meshes > 0) {
        batches.add(new Batch(index, stored.material, SHAPES.get(shape), meshes));
        capacity += meshes;
      }
    }
  }

  private static void put(ByteBuffer out, Vector3fc vector, float last) {
    out.putFloat(vector.x()).putFloat(vector.y()).putFloat(vector.z()).putFloat(last);
  }

  @Override
  public void close() {
    buffer.close();
  }
}
