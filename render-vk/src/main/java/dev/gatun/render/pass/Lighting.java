package dev.gatun.render.pass;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The lights of one frame, and how its colours are exposed. */
public final class Lighting {
  /** The most directional and point lights that shine at once. */
  public static final int MAX_LIGHTS = 128;

  static final int LIGHT_FLOATS = 8;

  final float[] lights = new float[MAX_LIGHTS * LIGHT_FLOATS];
  final Vector3f ambient = new Vector3f();
  final Vector3f background = new Vector3f();
  float exposure = 1;
  int count;
  int shadowLight = -1;
  float shadowDistance;

  /** Removes all lights. */
  public void clear() {
    count = 0;
    shadowLight = -1;
    ambient.zero();
  }

  /** Sets the linear colour behind everything. */
  public void background(float red, float green, float blue) {
    background.set(red, green, blue);
  }

  /** Sets what colours are multiplied by before tone mapping. */
  public void exposure(float factor) {
    exposure = factor;
  }

  /** Adds light from all sides. */
  public void ambient(float red, float green, float blue) {
    if (Float.isFinite(red + green + blue)) {
      ambient.add(red, green, blue);
    }
  }

  /** Adds a light that travels along {@code direction}. The first with a distance casts shadows. */
  public void directional(Vector3fc direction, float red, float green, float blue, float distance) {
    float scale = -1 / direction.length();
    boolean added =
        add(
            direction.x() * scale,
            direction.y() * scale,
            direction.z() * scale,
            0,
            red,
            green,
            blue,
            0);
    if (added && shadowLight < 0 && distance > 0 && Float.isFinite(distance)) {
      shadowLight = count - 1;
      shadowDistance = distance;
    }
  }

  /** Adds a light at a point. */
  public void point(Vector3fc at, float red, float green, float blue, float range) {
    add(at.x(), at.y(), at.z(), 1, red, green, blue, range);
  }

  // A light with a NaN would blacken every surface, so it is left out.
  private boolean add(
      float x, float y, float z, float w, float red, float green, float blue, float range) {
    if (count == MAX_LIGHTS
        || !Float.isFinite(x + y + z + red + green + blue)
        || Float.isNaN(range)) {
      return false;
    }
    int at = count++ * LIGHT_FLOATS;
    lights[at] = x;
    lights[at + 1] = y;
    lights[at + 2] = z;
    lights[at + 3] = w;
    lights[at + 4] = red;
    lights[at + 5] = green;
    lights[at + 6] = blue;
    lights[at + 7] = range;
    return true;
  }
}
