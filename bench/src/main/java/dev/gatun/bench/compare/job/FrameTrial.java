package dev.gatun.bench.compare.job;

/** A tick of the {@link Game}. Its report is of the world after {@link Game#TICKS} of them. */
public abstract class FrameTrial implements Trial {
  private long ticks;

  protected abstract void tick();

  /** Returns the hashes of all units and of the heat map, added up. */
  protected abstract long checksum();

  @Override
  public final void run() {
    tick();
    ticks++;
  }

  @Override
  public final float[] runAndReport() {
    while (ticks < Game.TICKS) {
      run();
    }
    return Sums.split(checksum());
  }
}
