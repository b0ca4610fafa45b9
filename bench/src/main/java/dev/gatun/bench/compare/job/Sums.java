package dev.gatun.bench.compare.job;

/** Reports a sum that is too large for a {@code float}. */
public final class Sums {
  private static final int DIGIT = 1000;

  private Sums() {}

  /** Returns its digits in base 1,000, lowest first. */
  public static float[] split(long sum) {
    float[] digits = new float[6];
    for (int i = 0; i < digits.length; i++, sum /= DIGIT) {
      digits[i] = (float) (sum % DIGIT);
    }
    return digits;
  }
}
