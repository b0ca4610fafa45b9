package dev.gatun.spi;

import org.jspecify.annotations.Nullable;

/** Notes what one thread of a system adds to a lattice's cells. Only the engine extends it. */
public abstract class Depositor {
  /** For the engine. */
  protected Depositor() {}

  /** Notes an amount for a field of four bytes: an {@code int}, or the bits of a {@code float}. */
  public abstract void addNarrow(int column, int cell, int amount);

  /** Does so for a range of rows, apart from those for which {@code when} has a zero. */
  public abstract void addAll(
      int column, int from, int to, int @Nullable [] when, int[] cells, int[] amounts);

  /** Does so for floats. */
  public abstract void addAll(
      int column, int from, int to, int @Nullable [] when, int[] cells, float[] amounts);

  /** Notes one for a field of eight: a {@code long}, or the bits of a {@code double}. */
  public abstract void addWide(int column, int cell, long amount);
}
