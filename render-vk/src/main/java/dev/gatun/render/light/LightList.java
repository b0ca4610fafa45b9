package dev.gatun.render.light;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.joml.Vector3fc;

/** Lights, laid out as the struct {@code Light} of {@code frame.glsl}. */
public final class LightList {
  /** The size of one light. */
  public static final int BYTES = 32;

  static final int FLOATS = BYTES / Float.BYTES;
  static final int RANGE = 7;

  float[] floats = new float[16 * FLOATS];
  private int size;

  /** Returns how many lights there are. */
  public int size() {
    return size;
  }

  /** Removes all lights. */
  public void clear() {
    size = 0;
  }

  /** Adds a light at a position (w = 1) or in a direction (w = 0). A range of 0 has no end. */
  public void add(Vector3fc vector, float w, float red, float green, float blue, float range) {
    int at = grow();
    floats[at] = vector.x();
    floats[at + 1] = vector.y();
    floats[at + 2] = vector.z();
    floats[at + 3] = w;
    floats[at + 4] = red;
    floats[at + 5] = green;
    floats[at + 6] = blue;
    floats[at + RANGE] = range;
  }

  void add(LightList from, int light) {
    int at = grow();
    System.arraycopy(from.floats, light * FLOATS, floats, at, FLOATS);
  }

  private int grow() {
    if (size * FLOATS == floats.length) {
      floats = Arrays.copyOf(floats, 2 * floats.length);
    }
    return size++ * FLOATS;
  }

  /** Lets the first and the last light change places. */
  public void swapEnds() {
    for (int i = 0, last = (size - 1) * FLOATS; i < FLOATS; i++) {
      float first = floats[i];
      floats[i] = floats[last + i];
      floats[last + i] = first;
    }
  }

  /** Writes the first {@code count} lights. */
  public void copyTo(MemorySegment to, long offset, int count) {
    MemorySegment.copy(floats, 0, to, JAVA_FLOAT, offset, count * FLOATS);
  }
}
