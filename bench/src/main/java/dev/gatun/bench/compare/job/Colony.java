package dev.gatun.bench.compare.job;

/**
 * A world of nests, whose systems change it one entity at a time. Each method runs one system until
 * its changes are in effect. The world lasts through all runs, as a game's does, so ids and memory
 * are used again.
 */
public abstract class Colony {
  /** Nest number i spawns a body at (i, 1, 2), with the velocity (3, 4, 5). */
  protected abstract void hatch();

  /** Each body that has no health gets one point. */
  protected abstract void gain();

  /** Each body that has health loses that component. */
  protected abstract void lose();

  /** Each body is despawned. */
  protected abstract void reap();

  /** Returns the numbers of all positions and velocities, in any order. */
  protected abstract Numbers bodies();

  protected abstract int totalHealth();

  protected abstract void close();

  public final Trial spawning() {
    hatch();
    return new Trial() {
      @Override
      public void prepare() {
        reap();
      }

      @Override
      public void run() {
        hatch();
      }

      @Override
      public float[] runAndReport() {
        reap();
        hatch();
        return bodies().sorted();
      }

      @Override
      public void close() {
        Colony.this.close();
      }
    };
  }

  public final Trial addingAndRemoving() {
    hatch();
    gain();
    lose();
    return new Trial.AddRemove() {
      @Override
      protected void addToAll() {
        gain();
      }

      @Override
      protected void removeFromAll() {
        lose();
      }

      @Override
      protected float total() {
        return totalHealth();
      }

      @Override
      public void close() {
        Colony.this.close();
      }
    };
  }

  public final Trial despawning() {
    hatch();
    reap();
    return new Trial() {
      @Override
      public void prepare() {
        hatch();
      }

      @Override
      public void run() {
        reap();
      }

      @Override
      public float[] runAndReport() {
        hatch();
        int before = count();
        reap();
        return new float[] {before, count()};
      }

      @Override
      public void close() {
        Colony.this.close();
      }
    };
  }

  private int count() {
    return bodies().toArray().length / 6;
  }
}
