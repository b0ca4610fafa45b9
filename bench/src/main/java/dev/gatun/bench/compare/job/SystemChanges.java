package dev.gatun.bench.compare.job;

/**
 * A world of nests, whose systems change it one entity at a time. Each method runs one system until
 * its changes are in effect. The world lasts through all runs, as a game's does, so ids and memory
 * are used again.
 */
public abstract class SystemChanges {
  /** Nest number i spawns a body at (i, 1, 2), with the velocity (3, 4, 5). */
  protected abstract void spawnBodies();

  /** Each body that has no health gets one point. */
  protected abstract void addHealth();

  /** Each body that has health loses that component. */
  protected abstract void removeHealth();

  /** Each body is despawned. */
  protected abstract void despawnBodies();

  /** Returns the numbers of all positions and velocities, in any order. */
  protected abstract FloatList bodies();

  protected abstract int totalHealth();

  protected abstract void close();

  public final Trial spawning() {
    spawnBodies();
    return new Trial() {
      @Override
      public void prepare() {
        despawnBodies();
      }

      @Override
      public void run() {
        spawnBodies();
      }

      @Override
      public float[] runAndReport() {
        despawnBodies();
        spawnBodies();
        return bodies().sorted();
      }

      @Override
      public void close() {
        SystemChanges.this.close();
      }
    };
  }

  public final Trial addingAndRemoving() {
    spawnBodies();
    addHealth();
    removeHealth();
    return new Trial.AddRemove() {
      @Override
      protected void addToAll() {
        addHealth();
      }

      @Override
      protected void removeFromAll() {
        removeHealth();
      }

      @Override
      protected float total() {
        return totalHealth();
      }

      @Override
      public void close() {
        SystemChanges.this.close();
      }
    };
  }

  public final Trial despawning() {
    spawnBodies();
    despawnBodies();
    return new Trial() {
      @Override
      public void prepare() {
        spawnBodies();
      }

      @Override
      public void run() {
        despawnBodies();
      }

      @Override
      public float[] runAndReport() {
        spawnBodies();
        int before = count();
        despawnBodies();
        return new float[] {before, count()};
      }

      @Override
      public void close() {
        SystemChanges.this.close();
      }
    };
  }

  private int count() {
    return bodies().toArray().length / 6;
  }
}
