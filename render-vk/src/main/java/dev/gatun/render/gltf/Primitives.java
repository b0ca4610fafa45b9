package dev.gatun.render.gltf;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.Optionals;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Geometry.Attribute;
import dev.gatun.render.asset.Geometry.Topology;
import dev.gatun.render.error.RenderError;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Matrix4f;

/** Turns mesh primitives into lists of points, lines or triangles, in their rest pose. */
final class Primitives {
  private static final Map<String, Attribute> ATTRIBUTES =
      Map.of(
          "POSITION", Attribute.POSITION,
          "NORMAL", Attribute.NORMAL,
          "TANGENT", Attribute.TANGENT,
          "TEXCOORD_0", Attribute.UV0,
          "TEXCOORD_1", Attribute.UV1,
          "COLOR_0", Attribute.COLOR);

  private final Accessors accessors;

  Primitives(Accessors accessors) {
    this.accessors = accessors;
  }

  /** Returns nothing for a primitive with nothing to draw. {@code joints} is empty if unskinned. */
  Optional<Geometry> read(MeshPrimitive primitive, List<Float> weights, List<Matrix4f> joints) {
    Map<Attribute, float[]> values = new EnumMap<>(Attribute.class);
    primitive
        .getAttributes()
        .forEach((name, accessor) -> {
          Attribute attribute = ATTRIBUTES.get(name);
          if (attribute != null) {
            values.put(attribute, accessors.floats(accessor, attribute.floats()));
          }
        });
    float[] positions = values.get(Attribute.POSITION);
    if (positions == null) {
      return Optional.empty();
    }
    if (!values.containsKey(Attribute.NORMAL)) {
      // They belong to normals that the file lacks, and glTF says to ignore them.
      values.remove(Attribute.TANGENT);
    }
    morph(primitive, weights, values);
    int mode = Optionals.of(primitive.getMode(), GltfConstants.GL_TRIANGLES);
    int[] indices =
        unroll(
            mode,
            primitive.getIndices() == null
                ? IntStream.range(0, positions.length / 3).toArray()
                : accessors.ints(primitive.getIndices()));
    if (indices.length == 0) {
      return Optional.empty();
    }
    Topology topology =
        mode == GltfConstants.GL_POINTS
            ? Topology.POINTS
            : mode < GltfConstants.GL_TRIANGLES ? Topology.LINES : Topology.TRIANGLES;
    Geometry geometry = Geometry.of(topology, positions, indices);
    if (!joints.isEmpty()) {
      // Only now are the indices known to fit the vertices.
      new Skinning(accessors, primitive, joints)
          .apply(values, topology == Topology.TRIANGLES ? indices : new int[0]);
      geometry = Geometry.of(topology, positions, indices);
    }
    values.remove(Attribute.POSITION);
    for (Map.Entry<Attribute, float[]> entry : values.entrySet()) {
      geometry = geometry.with(entry.getKey(), entry.getValue());
    }
    return Optional.of(geometry);
  }

  /** Rewrites strips, loops and fans as plain lists, and drops a last incomplete primitive. */
  private static int[] unroll(int mode, int[] v) {
    int n = v.length;
    return switch (mode) {
      case GltfConstants.GL_POINTS -> v;
      case GltfConstants.GL_LINES -> Arrays.copyOf(v, n - n % 2);
      case GltfConstants.GL_LINE_LOOP -> list(n < 2 ? 0 : 2 * n, i -> v[(i + 1) / 2 % n]);
      case GltfConstants.GL_LINE_STRIP -> list(2 * (n - 1), i -> v[(i + 1) / 2]);
      case GltfConstants.GL_TRIANGLES -> Arrays.copyOf(v, n - n % 3);
      case GltfConstants.GL_TRIANGLE_STRIP ->
          // Every second triangle swaps two corners, to keep its winding.
          list(3 * (n - 2), i -> v[i / 3 + (i / 3 % 2 == 0 ? i % 3 : (3 - i % 3) % 3)]);
      case GltfConstants.GL_TRIANGLE_FAN ->
          list(3 * (n - 2), i -> i % 3 == 0 ? v[0] : v[i / 3 + i % 3]);
      default ->
          throw RenderError.BAD_MODEL.exception("It has the unknown primitive mode " + mode + ".");
    };
  }

  private static int[] list(int count, IntUnaryOperator index) {
    return IntStream.range(0, count).map(index).toArray();
  }

  private void morph(MeshPrimitive primitive, List<Float> weights, Map<Attribute, float[]> values) {
    List<Map<String, Integer>> targets = Optionals.of(primitive.getTargets());
    boolean recoloured = false;
    for (int t = 0; t < Math.min(targets.size(), weights.size()); t++) {
      for (Map.Entry<String, Integer> target : targets.get(t).entrySet()) {
        Attribute attribute = ATTRIBUTES.get(target.getKey());
        float[] base = attribute == null ? null : values.get(attribute);
        if (attribute != null && base != null && weights.get(t) != 0) {
          displace(attribute, base, target.getValue(), weights.get(t));
          recoloured |= attribute == Attribute.COLOR;
        }
      }
    }
    float[] colors = values.get(Attribute.COLOR);
    for (int i = 0; recoloured && colors != null && i < colors.length; i++) {
      colors[i] = Math.clamp(colors[i], 0, 1);
    }
  }

  private void displace(Attribute attribute, float[] base, int accessor, float weight) {
    int stride = attribute.floats();
    // A tangent's handedness cannot be displaced.
    int width = attribute == Attribute.TANGENT ? 3 : stride;
    float[] deltas = accessors.floats(accessor, width, 0);
    if (deltas.length / width != base.length / stride) {
      throw RenderError.BAD_MODEL.exception(
          "A morph target has %s values of %s for %s vertices. Export it again."
              .formatted(deltas.length / width, attribute, base.length / stride));
    }
    for (int i = 0; i < deltas.length; i++) {
      base[i / width * stride + i % width] += weight * deltas[i];
    }
  }
}
