package dev.gatun.system;

/**
 * Random numbers that depend only on the world's seed, its tick or fixed step, the system's name,
 * the current entity, and how many that entity has drawn in this run. They are the same on any
 * number of threads and at any vector width. A chunk draws as its first entity. Valid during the
 * call that gets it; not for cryptography.
 */
public interface EntityRandom {
  /** Returns 64 random bits. */
  long nextLong();

  /** Returns a number from zero up to a positive bound, with a bias below {@code bound / 2^48}. */
  int nextInt(int bound);

  /** Returns true half of the time. */
  boolean nextBoolean();

  /** Returns a uniform number from 0 up to, but not including, 1. */
  float nextFloat();

  /** Returns a uniform number between the bounds. */
  float nextFloat(float low, float high);

  /** Returns a uniform number from 0 up to, but not including, 1. */
  double nextDouble();

  /** Returns a uniform number between the bounds. */
  double nextDouble(double low, double high);

  /** Returns a normal number with mean 0 and deviation 1. */
  double nextGaussian();

  /** Returns a normal number with mean 0 and deviation 1, faster, and within 5.8 of the mean. */
  float nextGaussianFloat();
}
