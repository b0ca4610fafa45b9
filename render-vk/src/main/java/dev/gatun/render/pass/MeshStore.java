package dev.gatun.render.pass;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Bounds;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.vk.BlockingTransfers;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/**
 * All meshes, in one vertex buffer and one index buffer, and all materials. Material 0 stands for a
 * mesh's own. Adding needs the GPU to be idle.
 */
public final class MeshStore implements Owned {
  /** The most pairs of a mesh and a material: each pair is an indirect draw. */
  public static final int MAX_PAIRS = 1 << 17;

  private static final int MESH_WORDS = 8;
  private static final Matrix4fc IDENTITY = new Matrix4f();

  private record Entry(Geometry.Topology topology, GpuMaterial material) {}

  private final Owner owner = new Owner();
  private final Function<Surface, GpuMaterial> materialFactory;
  private final GeometryBuffer vertices;
  private final GeometryBuffer indices;
  private final List<Entry> meshes = new ArrayList<>();
  private final List<GpuMaterial> materials = new ArrayList<>();
  private final Map<Surface, GpuMaterial> bySurface = new HashMap<>();
  private int[] table = new int[16 * MESH_WORDS];
  private boolean blends;

  MeshStore(Device device, BlockingTransfers transfers, PipelineLayout layout, Textures textures) {
    materialFactory = surface -> owner.own(new GpuMaterial(device, layout, textures, surface));
    vertices =
        owner.own(
            new GeometryBuffer(device, transfers, "vertices", VK_BUFFER_USAGE_VERTEX_BUFFER_BIT));
    indices =
        owner.own(
            new GeometryBuffer(device, transfers, "indices", VK_BUFFER_USAGE_INDEX_BUFFER_BIT));
  }

  /** Uploads a mesh and returns its id. */
  public int addMesh(Geometry geometry, Surface surface) {
    requireRoom(meshes.size() + 1, materials.size());
    GpuMaterial material = upload(surface);
    int[] order = geometry.indices();
    MemorySegment interleaved = MemorySegment.ofArray(geometry.interleaved());
    long vertexBytes = interleaved.byteSize() / geometry.vertexCount();
    long firstVertex = vertices.append(interleaved) / vertexBytes;
    long firstIndex = indices.append(MemorySegment.ofArray(order)) / Integer.BYTES;
    Bounds bounds = geometry.bounds(IDENTITY);
    Vector3f center = bounds.center();
    if (tableWords() == table.length) {
      table = Arrays.copyOf(table, 2 * table.length);
    }
    IntBuffer.wrap(table, tableWords(), MESH_WORDS)
        .put(order.length)
        .put(Math.toIntExact(firstIndex))
        .put(Math.toIntExact(firstVertex))
        .put(0)
        .put(Float.floatToIntBits(center.x))
        .put(Float.floatToIntBits(center.y))
        .put(Float.floatToIntBits(center.z))
        .put(Float.floatToIntBits(bounds.radius()));
    meshes.add(new Entry(geometry.topology(), material));
    return meshes.size() - 1;
  }

  /** Uploads a material that any mesh can wear, and returns its id. */
  public int addMaterial(Surface surface) {
    requireRoom(meshes.size(), materials.size() + 1);
    materials.add(upload(surface));
    return materials.size() - 1;
  }

  private GpuMaterial upload(Surface surface) {
    GpuMaterial material = bySurface.computeIfAbsent(surface, materialFactory);
    blends |= surface.alpha() == Surface.Alpha.BLEND;
    return material;
  }

  private static void requireRoom(long meshCount, long materialCount) {
    if (meshCount * materialCount > MAX_PAIRS) {
      throw RenderError.RENDER_LIMIT.exception(
          "%s meshes times %s materials would pass the limit of %s. Give meshes their own surfaces, or vary Color instead."
              .formatted(meshCount, materialCount, MAX_PAIRS));
    }
  }

  int meshCount() {
    return meshes.size();
  }

  int materialCount() {
    return materials.size();
  }

  boolean blends() {
    return blends;
  }

  Geometry.Topology topology(int mesh) {
    return meshes.get(mesh).topology;
  }

  /** Returns a material by id, or the default for an unknown id. */
  GpuMaterial material(int id) {
    return materials.get(id >= 0 && id < materials.size() ? id : 0);
  }

  GpuMaterial material(int id, int mesh) {
    return id == 0 ? meshes.get(mesh).material : materials.get(id);
  }

  int tableWords() {
    return meshes.size() * MESH_WORDS;
  }

  void writeTable(MemorySegment to) {
    MemorySegment.copy(table, 0, to, JAVA_INT, 0, tableWords());
  }

  void bind(Recorder recorder) {
    recorder.bindVertices(0, vertices.buffer());
    vkCmdBindIndexBuffer(recorder.handle(), indices.buffer().handle(), 0, VK_INDEX_TYPE_UINT32);
  }

  @Override
  public void close() {
    owner.close();
  }
}
