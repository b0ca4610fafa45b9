package dev.gatun.bench.compare.job;

import dev.gatun.bench.motion.Particle;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Collects the numbers of a report. */
public final class FloatList {
  private static final int DIGIT = 1000;

  private float[] values = new float[16];
  private int size;

  /** Returns six numbers for each particle. */
  public static float[] ofParticles(int count, IntFunction<Particle> particles) {
    FloatList numbers = new FloatList();
    for (int i = 0; i < count; i++) {
      Particle p = particles.apply(i);
      numbers.add(p.x(), p.y(), p.z(), p.vx(), p.vy(), p.vz());
    }
    return numbers.toArray();
  }

  /** Returns a sum that is too large for a {@code float} as digits in base 1,000, lowest first. */
  public static float[] ofSum(long sum) {
    float[] digits = new float[6];
    for (int i = 0; i < digits.length; i++, sum /= DIGIT) {
      digits[i] = (float) (sum % DIGIT);
    }
    return digits;
  }

  public void add(float... more) {
    if (size + more.length > values.length) {
      values = Arrays.copyOf(values, 2 * (size + more.length));
    }
    System.arraycopy(more, 0, values, size, more.length);
    size += more.length;
  }

  public float[] toArray() {
    return Arrays.copyOf(values, size);
  }

  /** Returns the numbers in rising order, for contestants that visit entities in their own. */
  public float[] sorted() {
    float[] sorted = toArray();
    Arrays.sort(sorted);
    return sorted;
  }
}
