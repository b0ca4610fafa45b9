package dev.gatun.render.gltf;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import dev.gatun.render.asset.Geometry.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** Moves one primitive's vertices to where its joints hold them. */
final class Skinning {
  /** Four joints and their weights for each vertex. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Influences(int[] joints, float[] weights) {}

  private final List<Influences> sets = new ArrayList<>();
  private final List<Matrix4f> joints;

  Skinning(Accessors accessors, MeshPrimitive primitive, List<Matrix4f> joints) {
    this.joints = joints;
    while (true) {
      Integer jointAccessor = primitive.getAttributes().get("JOINTS_" + sets.size());
      Integer weightAccessor = primitive.getAttributes().get("WEIGHTS_" + sets.size());
      if (jointAccessor == null || weightAccessor == null) {
        break;
      }
      sets.add(new Influences(accessors.ints(jointAccessor), accessors.floats(weightAccessor, 4)));
    }
  }

  /** Poses the vertices, and turns round the triangles that this mirrors, both in place. */
  void apply(Map<Attribute, float[]> values, int[] triangles) {
    if (sets.isEmpty()) {
      return;
    }
    float[] determinants = pose(values);
    // A mirror reverses the winding. Joints may mirror only some of a mesh, so each triangle goes
    // by its own corners.
    for (int i = 0; i < triangles.length; i += 3) {
      int second = triangles[i + 1];
      int third = triangles[i + 2];
      if (determinants[triangles[i]] + determinants[second] + determinants[third] < 0) {
        triangles[i + 1] = third;
        triangles[i + 2] = second;
      }
    }
  }

  /** Returns the determinant of each vertex's transform. */
  private float[] pose(Map<Attribute, float[]> values) {
    float[] positions = Objects.requireNonNull(values.get(Attribute.POSITION));
    float[] normals = values.get(Attribute.NORMAL);
    float[] tangents = values.get(Attribute.TANGENT);
    float[] determinants = new float[positions.length / 3];
    var blend = new Matrix4f();
    var cofactors = new Matrix3f();
    var vector = new Vector3f();
    for (int v = 0; v < determinants.length; v++) {
      blend(v, blend);
      determinants[v] = blend.determinant3x3();
      float handedness = determinants[v] < 0 ? -1 : 1;
      write(blend.transformPosition(read(positions, 3 * v, vector)), positions, 3 * v);
      if (normals != null) {
        // Unlike the inverse, cofactors exist where a joint flattens the mesh.
        blend.cofactor3x3(cofactors).transform(read(normals, 3 * v, vector));
        write(vector.mul(handedness), normals, 3 * v);
      }
      if (tangents != null) {
        write(blend.transformDirection(read(tangents, 4 * v, vector)), tangents, 4 * v);
        tangents[4 * v + 3] *= handedness;
      }
    }
    return determinants;
  }

  private void blend(int vertex, Matrix4f sum) {
    sum.zero();
    for (Influences set : sets) {
      for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
        if (set.weights[i] != 0) {
          sum.fma4x3(GltfFile.at(joints, set.joints[i], "joint"), set.weights[i]);
        }
      }
    }
  }

  private static Vector3f read(float[] values, int at, Vector3f into) {
    return into.set(values[at], values[at + 1], values[at + 2]);
  }

  private static void write(Vector3f vector, float[] values, int at) {
    values[at] = vector.x;
    values[at + 1] = vector.y;
    values[at + 2] = vector.z;
  }
}
