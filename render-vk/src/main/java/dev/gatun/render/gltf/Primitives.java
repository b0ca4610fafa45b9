package dev.gatun.render.gltf;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.Optionals;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Geometry.Attribute;
import dev.gatun.render.asset.Geometry.Topology;
import dev.gatun.render.error.RenderError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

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
  private static final List<String> POSED = List.of("POSITION", "NORMAL", "TANGENT");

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
    morph(primitive, weights, values);
    if (!joints.isEmpty()) {
      skin(primitive, joints, positions.length / 3, values);
    }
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
    for (int t = 0; t < Math.min(targets.size(), weights.size()); t++) {
      for (String name : POSED) {
        Attribute attribute = Attribute.valueOf(name);
        Integer accessor = targets.get(t).get(name);
        float[] base = values.get(attribute);
        if (accessor != null && base != null && weights.get(t) != 0) {
          float[] offsets = accessors.floats(accessor, 3);
          for (int i = 0; i < offsets.length; i++) {
            base[i / 3 * attribute.floats() + i % 3] += weights.get(t) * offsets[i];
          }
        }
      }
    }
  }

  private void skin(
      MeshPrimitive primitive,
      List<Matrix4f> joints,
      int vertexCount,
      Map<Attribute, float[]> values) {
    List<int[]> jointSets = new ArrayList<>();
    List<float[]> weightSets = new ArrayList<>();
    for (int set = 0; ; set++) {
      Integer jointAccessor = primitive.getAttributes().get("JOINTS_" + set);
      Integer weightAccessor = primitive.getAttributes().get("WEIGHTS_" + set);
      if (jointAccessor == null || weightAccessor == null) {
        break;
      }
      jointSets.add(accessors.ints(jointAccessor));
      weightSets.add(accessors.floats(weightAccessor, 4));
    }
    var blend = new Matrix4f();
    for (int v = 0; v < vertexCount && !jointSets.isEmpty(); v++) {
      blend.zero();
      for (int set = 0; set < jointSets.size(); set++) {
        for (int i = 4 * v; i < 4 * v + 4; i++) {
          float weight = weightSets.get(set)[i];
          if (weight != 0) {
            blend.fma4x3(GltfFile.at(joints, jointSets.get(set)[i], "joint"), weight);
          }
        }
      }
      pose(values.get(Attribute.POSITION), 3 * v, blend::transformPosition);
      pose(values.get(Attribute.NORMAL), 3 * v, n -> blend.normal(new Matrix3f()).transform(n));
      pose(values.get(Attribute.TANGENT), 4 * v, blend::transformDirection);
    }
  }

  private static void pose(float @Nullable [] values, int at, UnaryOperator<Vector3f> transform) {
    if (values != null) {
      Vector3f posed = transform.apply(new Vector3f(values[at], values[at + 1], values[at + 2]));
      values[at] = posed.x;
      values[at + 1] = posed.y;
      values[at + 2] = posed.z;
    }
  }
}
