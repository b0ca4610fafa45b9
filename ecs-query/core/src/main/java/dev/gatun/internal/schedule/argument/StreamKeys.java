package dev.gatun.internal.schedule.argument;

/**
 * Makes the keys of random streams. Seeds, steps and names are small and alike, so every bit of
 * each must reach every bit of the key; the hash behind stable ids is too weak for that.
 */
public final class StreamKeys {
  static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private StreamKeys() {}

  /**
   * Returns the key of one run of a system.
   *
   * @param step the number of the tick, or the complement of a fixed step's
   */
  public static long ofRun(long seed, long step, long nameKey) {
    long stepKey = step < 0 ? join(join(2, seed), ~step) : join(join(1, seed), step);
    return join(stepKey, nameKey);
  }

  public static long ofName(String name) {
    return name.chars().asLongStream().reduce(name.length(), StreamKeys::join);
  }

  /** Mixes the key before the word comes in, so that no change of one makes up for the other's. */
  private static long join(long key, long word) {
    return mix(mix(key + GOLDEN_RATIO) + word * GOLDEN_RATIO);
  }

  /** The finalizer of SplitMix64. */
  static long mix(long bits) {
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
