package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.vk.BatchedTransfers;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.Recorder;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/**
 * The vertices and indices of all meshes. They start with the quads that {@code queue.glsl}
 * describes.
 */
final class MeshBuffers implements Owned {
  /** What an indexed draw needs to know of a mesh. */
  record Range(int indexCount, int firstIndex, int firstVertex) {}

  static final int QUADS_A_DRAW = 1024;

  private static final int[] QUAD = {0, 1, 2, 2, 1, 3};
  private static final int VERTEX_FLOATS = 18;
  private static final int TANGENT = 6;

  private final Owner owner = new Owner();
  private final GeometryBuffer vertices;
  private final GeometryBuffer indices;

  MeshBuffers(Device device, BatchedTransfers transfers) {
    try {
      vertices =
          owner.own(
              new GeometryBuffer(device, transfers, "vertices", VK_BUFFER_USAGE_VERTEX_BUFFER_BIT));
      indices =
          owner.own(
              new GeometryBuffer(device, transfers, "indices", VK_BUFFER_USAGE_INDEX_BUFFER_BIT));
      append(new float[4 * QUADS_A_DRAW * VERTEX_FLOATS], quadIndices(QUADS_A_DRAW));
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  /** Returns two triangles for each four vertices. */
  static int[] quadIndices(int quads) {
    return IntStream.range(0, Math.multiplyExact(6, quads))
        .map(i -> i / 6 * 4 + QUAD[i % 6])
        .toArray();
  }

  /** Declares the vertices as {@code vertex.glsl} takes them. */
  static PipelineBuilder withVertices(PipelineBuilder pipeline) {
    int vec3 = VK_FORMAT_R32G32B32_SFLOAT;
    int vec4 = VK_FORMAT_R32G32B32A32_SFLOAT;
    return pipeline.stream(VK_VERTEX_INPUT_RATE_VERTEX, vec3, vec3, vec4, vec4, vec4);
  }

  Range add(Geometry geometry) {
    return append(geometry.interleaved(), geometry.indices());
  }

  /**
   * Adds a quad for each point or line, as those that blend are drawn among triangles. A corner's
   * tangent holds its direction from the point, or the line's other end and a side.
   */
  Range addAsQuads(Geometry geometry) {
    float[] from = geometry.interleaved();
    int[] ends = geometry.indices();
    boolean lines = geometry.topology() == Geometry.Topology.LINES;
    int quads = lines ? ends.length / 2 : ends.length;
    float[] corners = new float[Math.multiplyExact(4 * VERTEX_FLOATS, quads)];
    for (int corner = 0, to = 0; corner < 4 * quads; corner++, to += VERTEX_FLOATS) {
      int end = corner >> (lines ? 1 : 2);
      float side = corner % 2 == 0 ? -1 : 1;
      float along = corner % 4 < 2 ? -1 : 1;
      System.arraycopy(from, ends[end] * VERTEX_FLOATS, corners, to, VERTEX_FLOATS);
      if (lines) {
        System.arraycopy(from, ends[end ^ 1] * VERTEX_FLOATS, corners, to + TANGENT, 3);
        corners[to + TANGENT + 3] = side * along;
      } else {
        corners[to + TANGENT] = side;
        corners[to + TANGENT + 1] = along;
      }
    }
    return append(corners, quadIndices(quads));
  }

  private Range append(float[] interleaved, int[] order) {
    long firstVertex =
        vertices.append(MemorySegment.ofArray(interleaved)) / (VERTEX_FLOATS * Float.BYTES);
    long firstIndex = indices.append(MemorySegment.ofArray(order)) / Integer.BYTES;
    return new Range(order.length, Math.toIntExact(firstIndex), Math.toIntExact(firstVertex));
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
