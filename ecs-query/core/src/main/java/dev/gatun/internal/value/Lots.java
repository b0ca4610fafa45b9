package dev.gatun.internal.value;

/** Random bits from a key and a number, with the arithmetic of SplitMix64. */
public final class Lots {
  /** What {@link #of} adds to the key from one number to the next. */
  public static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Lots() {}

  /** Returns the lot of a number. For one key, no two numbers have the same. */
  public static long of(long key, long number) {
    return mix(key + number * GOLDEN_RATIO);
  }

  /** Lets each bit reach every other. */
  public static long mix(long bits) {
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
