package dev.gatun.internal.value;

/**
 * Ends many views at once, without a list of them. A {@link RowPointer} notes the epoch when it is
 * pointed somewhere, and shows nothing once that has changed.
 */
public final class Lifetime {
  /** For pointers that their owner releases, or that no user ever sees. */
  static final Lifetime ENDLESS = new Lifetime();

  private long epoch;

  public long epoch() {
    return epoch;
  }

  public void end() {
    epoch++;
  }
}
