package dev.gatun.system;

import java.util.random.RandomGenerator;

/**
 * Random numbers that depend only on the world's seed, its tick or fixed step, the system's name,
 * the current entity, and how many that entity has drawn in this run. They are the same on any
 * number of threads and at any vector width. A chunk draws as its first entity, and a cell as its
 * number. A {@link Shuffled} system draws one series for all its entities. Of the inherited
 * methods, those of {@code nextInt} run on lanes too. Valid during the call that gets it; not for
 * cryptography.
 */
public interface EntityRandom extends RandomGenerator {
  /** Returns 64 random bits. */
  @Override
  long nextLong();

  /** Returns a number from zero up to a positive bound, with a bias below {@code bound / 2^48}. */
  @Override
  int nextInt(int bound);

  /** Returns true half of the time. */
  @Override
  boolean nextBoolean();

  /** Returns a uniform number from 0 up to, but not including, 1. */
  @Override
  float nextFloat();

  /** Returns a uniform number between the bounds. */
  @Override
  float nextFloat(float low, float high);

  /** Returns a uniform number from 0 up to, but not including, 1. */
  @Override
  double nextDouble();

  /** Returns a uniform number between the bounds. */
  @Override
  double nextDouble(double low, double high);

  /** Returns a normal number with mean 0 and deviation 1. */
  @Override
  double nextGaussian();

  /** Returns a normal number with mean 0 and deviation 1, faster, and within 5.8 of the mean. */
  float nextGaussianFloat();
}
