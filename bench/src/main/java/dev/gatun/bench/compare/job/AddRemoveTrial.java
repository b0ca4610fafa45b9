package dev.gatun.bench.compare.job;

/** Adding and removing, in halves, so that a report can look between them. */
public abstract class AddRemoveTrial implements Trial {
  protected abstract void addToAll();

  protected abstract void removeFromAll();

  /** Returns the sum of the component over the entities that have it. */
  protected abstract float total();

  @Override
  public final void run() {
    addToAll();
    removeFromAll();
  }

  @Override
  public final float[] runAndReport() {
    addToAll();
    float between = total();
    removeFromAll();
    return new float[] {between, total()};
  }
}
