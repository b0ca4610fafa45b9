package dev.gatun.demo.rts;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.component.Color;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** Builds a small, flat-shaded model out of prisms, each of one colour. */
final class Prisms {
  private static final int MOST_VERTICES = 512;

  private final FloatBuffer positions = FloatBuffer.allocate(3 * MOST_VERTICES);
  private final FloatBuffer colors = FloatBuffer.allocate(4 * MOST_VERTICES);
  private final IntBuffer indices = IntBuffer.allocate(6 * MOST_VERTICES);

  /** Returns the place of a part, to turn and scale further. */
  static Matrix4f at(float x, float y, float z) {
    return new Matrix4f().translation(x, y, z);
  }

  /**
   * Adds a prism that stands along y and is one unit high and wide before it is placed.
   *
   * @param taper the width of its top: 1 for straight sides, and 0 for a point
   */
  Prisms add(int sides, float taper, Color color, Matrix4f place) {
    int first = positions.position() / 3;
    float radius = 0.5f / (float) Math.cos(Math.PI / sides);
    var corner = new Vector3f();
    for (int i = 0; i < 2 * sides; i++) {
      boolean top = i >= sides;
      corner.set(0, top ? 0.5f : -0.5f, top ? radius * taper : radius);
      place.transformPosition(corner.rotateY((i + 0.5f) * (float) Math.TAU / sides));
      positions.put(corner.x).put(corner.y).put(corner.z);
      colors.put(color.red()).put(color.green()).put(color.blue()).put(1);
    }
    for (int i = 0; i < sides; i++) {
      int here = first + i;
      int next = first + (i + 1) % sides;
      indices.put(here).put(next).put(next + sides);
      if (taper > 0) {
        indices.put(here).put(next + sides).put(here + sides);
      }
      if (i > 0 && i < sides - 1) {
        indices.put(first).put(next).put(here);
        if (taper > 0) {
          indices.put(first + sides).put(here + sides).put(next + sides);
        }
      }
    }
    return this;
  }

  /** Models are built from the bottom up. Drawn from the top down, hidden faces are not shaded. */
  Geometry build() {
    int count = indices.position();
    int[] topDown = new int[count];
    for (int i = 0; i < count; i += 3) {
      indices.get(count - 3 - i, topDown, i, 3);
    }
    return Geometry.of(
            Geometry.Topology.TRIANGLES,
            Arrays.copyOf(positions.array(), positions.position()),
            topDown)
        .with(Geometry.Attribute.COLOR, Arrays.copyOf(colors.array(), colors.position()));
  }
}
