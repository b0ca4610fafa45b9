package dev.gatun.render.asset;

import dev.gatun.memory.bits.Internal;
import dev.gatun.render.error.RenderError;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/**
 * Immutable vertices and indices. Front faces wind counter-clockwise.
 *
 * <p>Triangles without normals are shaded flat; points and lines without them are unlit. Every
 * method checks its arrays and throws {@link RenderError#BAD_RENDER_ARGUMENT}, so that a geometry
 * can never make the GPU read out of bounds.
 */
public final class Geometry {
  /** What the indices describe. */
  public enum Topology {
    /** Each is a point. */
    POINTS(1),
    /** Each two are a line. */
    LINES(2),
    /** Each three are a triangle. */
    TRIANGLES(3);

    private final int corners;

    Topology(int corners) {
      this.corners = corners;
    }
  }

  /** What a vertex can have. */
  public enum Attribute {
    /** Where the vertex is. */
    POSITION(3),
    /** The direction that it faces. */
    NORMAL(3),
    /** A direction, and 1 or -1 for the side of the bitangent. */
    TANGENT(4),
    /** The first set of texture coordinates. */
    UV0(2),
    /** The second set. */
    UV1(2),
    /** Linear red, green, blue and alpha. */
    COLOR(4);

    private final int floats;

    Attribute(int floats) {
      this.floats = floats;
    }

    /** Returns how many floats each vertex has for this attribute. */
    public int floats() {
      return floats;
    }
  }

  private static final int VERTEX_FLOATS = 18;

  private final Topology topology;
  private final int[] indices;
  private final int vertexCount;
  private final Map<Attribute, float[]> attributes;

  private Geometry(
      Topology topology, int[] indices, int vertexCount, Map<Attribute, float[]> attributes) {
    this.topology = topology;
    this.indices = indices;
    this.vertexCount = vertexCount;
    this.attributes = attributes;
  }

  /** Returns a geometry with three floats for each position. The arrays are copied. */
  public static Geometry of(Topology topology, float[] positions, int... indices) {
    int vertexCount = positions.length / 3;
    int[] copy = indices.clone();
    if (copy.length == 0 || copy.length % topology.corners != 0) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "%s need a positive multiple of %s indices, not %s."
              .formatted(topology, topology.corners, copy.length));
    }
    for (int index : copy) {
      if (index < 0 || index >= vertexCount) {
        throw RenderError.BAD_RENDER_ARGUMENT.exception(
            "Index %s is outside the geometry's %s vertices.".formatted(index, vertexCount));
      }
    }
    return new Geometry(topology, copy, vertexCount, Map.of()).with(Attribute.POSITION, positions);
  }

  /** Returns this geometry with an attribute set to a copy of {@code values}. */
  public Geometry with(Attribute attribute, float... values) {
    if (values.length != (long) vertexCount * attribute.floats) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "%s has %s floats, but %s vertices need %s each."
              .formatted(attribute, values.length, vertexCount, attribute.floats));
    }
    Map<Attribute, float[]> all = new HashMap<>(attributes);
    all.put(attribute, values.clone());
    return new Geometry(topology, indices, vertexCount, all);
  }

  /** Returns what the indices describe. */
  public Topology topology() {
    return topology;
  }

  /** Returns a copy of the indices. */
  public int[] indices() {
    return indices.clone();
  }

  /** Returns a copy of an attribute's values, if the geometry has it. */
  public Optional<float[]> values(Attribute attribute) {
    return Optional.ofNullable(attributes.get(attribute)).map(float[]::clone);
  }

  /** Returns the number of vertices. */
  public int vertexCount() {
    return vertexCount;
  }

  /**
   * Returns each vertex with all attributes. A missing colour is white; the rest are zero.
   *
   * @hidden
   */
  @Internal
  public float[] interleaved() {
    float[] out = new float[Math.multiplyExact(vertexCount, VERTEX_FLOATS)];
    int offset = 0;
    for (Attribute attribute : Attribute.values()) {
      float[] values = attributes.get(attribute);
      for (int v = 0, at = offset; v < vertexCount; v++, at += VERTEX_FLOATS) {
        if (values != null) {
          System.arraycopy(values, v * attribute.floats, out, at, attribute.floats);
        } else if (attribute == Attribute.COLOR) {
          Arrays.fill(out, at, at + attribute.floats, 1);
        }
      }
      offset += attribute.floats;
    }
    return out;
  }

  /** Returns the box around all finite positions, after {@code transform}. */
  public Bounds bounds(Matrix4fc transform) {
    float[] positions = Objects.requireNonNull(attributes.get(Attribute.POSITION));
    var min = new Vector3f(Float.POSITIVE_INFINITY);
    var max = new Vector3f(Float.NEGATIVE_INFINITY);
    var point = new Vector3f();
    for (int i = 0; i < positions.length; i += 3) {
      transform.transformPosition(positions[i], positions[i + 1], positions[i + 2], point);
      if (point.isFinite()) {
        min.min(point);
        max.max(point);
      }
    }
    return min.isFinite() ? new Bounds(min, max) : new Bounds(new Vector3f(), new Vector3f());
  }
}
