package dev.gatun.spi;

/** Notes what one thread of a system adds to a lattice's cells. Only the engine extends it. */
public abstract class Depositor {
  /** For the engine. */
  protected Depositor() {}

  /** Notes an amount for a field of four bytes: an {@code int}, or the bits of a {@code float}. */
  public abstract void addNarrow(int column, int cell, int amount);

  /** Notes one for a field of eight: a {@code long}, or the bits of a {@code double}. */
  public abstract void addWide(int column, int cell, long amount);
}
