package dev.gatun.internal.state;

/**
 * The fixed substeps that all schedules have run in one world. Random numbers go by it, so they
 * neither start over under a new schedule nor depend on how ticks divide the time.
 */
public final class StepCount implements SavedState {
  private long count;

  /** Counts one more, and returns its number. The first is 1. */
  public long next() {
    return ++count;
  }

  @Override
  public String name() {
    return "steps";
  }

  @Override
  public long hash() {
    return count;
  }

  @Override
  public void save(StateBuffer out) {
    if (count != 0) {
      out.putLong(count);
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    in.check(in.isEmpty() || in.getLong() >= 0);
  }

  @Override
  public void restore(StateBuffer in) {
    count = in.isEmpty() ? 0 : in.getLong();
  }

  @Override
  public void close() {}
}
