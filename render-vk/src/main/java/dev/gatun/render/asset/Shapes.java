package dev.gatun.render.asset;

import dev.gatun.render.asset.Geometry.Attribute;
import dev.gatun.render.asset.Geometry.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/**
 * Simple solids that fill the unit cube around the origin, with normals and texture coordinates.
 */
public final class Shapes {
  private static final int SEGMENTS = 24;

  private final List<Float> positions = new ArrayList<>();
  private final List<Float> normals = new ArrayList<>();
  private final List<Float> uvs = new ArrayList<>();
  private final List<Integer> indices = new ArrayList<>();

  private interface Patch {
    /** Places the vertex at (u, v). Seen from outside, u runs to the right and v down. */
    void place(float u, float v, Vector3f position, Vector3f normal);
  }

  private Shapes() {}

  /** Returns a cube. */
  public static Geometry cube() {
    var shapes = new Shapes();
    float quarter = (float) Math.PI / 2;
    for (int side = 0; side < 4; side++) {
      shapes.square(new Quaternionf().rotationY(side * quarter), 0.5f);
    }
    shapes.square(new Quaternionf().rotationX(quarter), 0.5f);
    return shapes.square(new Quaternionf().rotationX(-quarter), 0.5f).build();
  }

  /** Returns a square at y = 0 that faces up. */
  public static Geometry plane() {
    return new Shapes().square(new Quaternionf().rotationX((float) -Math.PI / 2), 0).build();
  }

  /** Returns a sphere. */
  public static Geometry sphere() {
    return new Shapes()
        .grid(
            SEGMENTS,
            SEGMENTS / 2,
            (u, v, position, normal) -> {
              normal.set(0, 1, 0).rotateX(v * (float) Math.PI).rotateY(u * (float) Math.TAU);
              normal.mul(0.5f, position);
            })
        .build();
  }

  /** Returns a cylinder along y. */
  public static Geometry cylinder() {
    return new Shapes()
        .band(0, 0.5f, 0.5f, 0.5f)
        .band(0.5f, 0.5f, 0.5f, -0.5f)
        .band(0.5f, -0.5f, 0, -0.5f)
        .build();
  }

  /** Returns a cone whose tip points up. */
  public static Geometry cone() {
    return new Shapes().band(0, 0.5f, 0.5f, -0.5f).band(0.5f, -0.5f, 0, -0.5f).build();
  }

  private Shapes square(Quaternionfc facing, float distance) {
    return grid(
        1,
        1,
        (u, v, position, normal) -> {
          position.set(u - 0.5f, 0.5f - v, distance).rotate(facing);
          normal.set(0, 0, 1).rotate(facing);
        });
  }

  /** Turns the line from one radius and height to another about the y axis. */
  private Shapes band(float fromRadius, float fromY, float toRadius, float toY) {
    return grid(
        SEGMENTS,
        1,
        (u, v, position, normal) -> {
          float angle = u * (float) Math.TAU;
          position
              .set(0, fromY + v * (toY - fromY), fromRadius + v * (toRadius - fromRadius))
              .rotateY(angle);
          normal.set(0, toRadius - fromRadius, fromY - toY).normalize().rotateY(angle);
        });
  }

  private Shapes grid(int columns, int rows, Patch patch) {
    var position = new Vector3f();
    var normal = new Vector3f();
    for (int row = 0; row <= rows; row++) {
      for (int column = 0; column <= columns; column++) {
        int here = positions.size() / 3;
        float u = (float) column / columns;
        float v = (float) row / rows;
        patch.place(u, v, position, normal);
        Collections.addAll(positions, position.x, position.y, position.z);
        Collections.addAll(normals, normal.x, normal.y, normal.z);
        Collections.addAll(uvs, u, v);
        if (row < rows && column < columns) {
          int below = here + columns + 1;
          Collections.addAll(indices, here, below, below + 1, here, below + 1, here + 1);
        }
      }
    }
    return this;
  }

  private Geometry build() {
    int[] order = indices.stream().mapToInt(Integer::intValue).toArray();
    return Geometry.of(Topology.TRIANGLES, floats(positions), order)
        .with(Attribute.NORMAL, floats(normals))
        .with(Attribute.UV0, floats(uvs));
  }

  private static float[] floats(List<Float> values) {
    float[] array = new float[values.size()];
    for (int i = 0; i < array.length; i++) {
      array[i] = values.get(i);
    }
    return array;
  }
}
