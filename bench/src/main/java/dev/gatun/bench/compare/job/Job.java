package dev.gatun.bench.compare.job;

/** A piece of work that several contestants do, each in its own way. */
public enum Job {
  MOVE,
  ORBIT,
  /** Makes a world, and gives it entities with a position and a velocity. */
  SPAWN,
  /** Despawns all entities, oldest first. */
  DESPAWN,
  /** Gives every entity a component of four bytes, then takes it from each. */
  ADD_REMOVE,
  /** A system spawns a body for each nest of a {@link Colony}. */
  HATCH,
  /** Runs the six systems of the {@link Game}. */
  FRAME,
  /** Sums the positions of all entities, in a shuffled order. */
  RANDOM_READ,
  /** Makes a world, and gives it entities with a matrix and three vectors. */
  SUITE_INSERT,
  /** Adds the velocity of such entities to their position. */
  SUITE_ITERATE,
  /** Doubles a number of the entities in {@link Inputs#TABLES} tables. */
  SUITE_FRAGMENTED,
  /** Runs three systems that swap A with B, C with D and C with E, over four tables. */
  SUITE_SCHEDULE,
  /** Inverts each entity's matrix {@link Inputs#INVERSIONS} times, on all cores. */
  SUITE_HEAVY,
  /** Gives entities with one number a second, then takes it away. */
  SUITE_ADD_REMOVE,
  /** Saves the entities of {@link #SUITE_INSERT} as bytes, and loads them into another world. */
  SUITE_SAVE_LOAD;

  /** C compilers fuse multiplications with additions, so their last bits differ. */
  private static final float TOLERANCE = 1e-4f;

  /** Returns whether each run needs {@link Trial#prepare} first. */
  public boolean usesUpItsWorld() {
    return this == SPAWN || this == DESPAWN || this == HATCH || this == SUITE_INSERT;
  }

  /** Throws unless a contestant's report agrees with plain loops over arrays. */
  public void check(int entities, float[] report) {
    float[] right = Answers.of(this, entities);
    if (report.length != right.length) {
      throw new IllegalStateException(
          "%s reported %s numbers, not %s".formatted(this, report.length, right.length));
    }
    float tolerance = this == MOVE || this == ORBIT || this == SUITE_HEAVY ? TOLERANCE : 0;
    for (int i = 0; i < right.length; i++) {
      if (!(Math.abs(report[i] - right[i]) <= tolerance * (1 + Math.abs(right[i]) / 100))) {
        throw new IllegalStateException(
            "%s gave %s as number %s, not %s".formatted(this, report[i], i, right[i]));
      }
    }
  }
}
