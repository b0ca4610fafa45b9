package dev.gatun.bench.compare.job;

import static dev.gatun.bench.compare.job.Inputs.A;
import static dev.gatun.bench.compare.job.Inputs.B;
import static dev.gatun.bench.compare.job.Inputs.C;
import static dev.gatun.bench.compare.job.Inputs.D;
import static dev.gatun.bench.compare.job.Inputs.E;

import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.Particle;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3f;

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
  /** A system spawns a body for each nest of {@link SystemChanges}. */
  SYSTEM_SPAWN,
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
    return this == SPAWN || this == DESPAWN || this == SYSTEM_SPAWN || this == SUITE_INSERT;
  }

  /** Throws unless a contestant's report agrees with plain loops over arrays. */
  public void check(int entities, float[] report) {
    float[] right = answer(entities);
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

  /** Returns what one run must report. Entity {@code i} is the one spawned as number i. */
  private float[] answer(int entities) {
    return switch (this) {
      case MOVE -> FloatList.ofParticles(entities, i -> Kernel.MOVE.apply(Particle.start(i)));
      case ORBIT -> FloatList.ofParticles(entities, i -> Kernel.ORBIT.apply(Particle.start(i)));
      case SPAWN -> FloatList.ofParticles(entities, i -> new Particle(i, 1, 2, 3, 4, 5));
      case SYSTEM_SPAWN -> sorted(entities, i -> new float[] {i, 1, 2, 3, 4, 5});
      case FRAME -> FloatList.ofSum(Game.checksum(entities));
      // How many are alive before and after.
      case DESPAWN -> new float[] {entities, 0};
      // How many have the component, with its value of one, between the halves and after them.
      case ADD_REMOVE, SUITE_ADD_REMOVE -> new float[] {entities, 0};
      // The sum in two halves, as a float would round it.
      case RANDOM_READ -> FloatList.ofSum((long) entities * (entities - 1) / 2 + 3L * entities);
      // The matrix's trace, the position's sum, and the first number of the rotation and velocity.
      case SUITE_INSERT, SUITE_SAVE_LOAD -> sorted(entities, i -> new float[] {4, i, 2, 3});
      case SUITE_ITERATE -> sorted(entities, i -> new float[] {4, i + 12, 2, 3});
      case SUITE_FRAGMENTED -> sorted(entities, i -> new float[] {2 * i});
      case SUITE_SCHEDULE -> swapped(entities / 4);
      case SUITE_HEAVY -> sorted(entities, _ -> turned());
    };
  }

  /** Returns all values of A, then of B, C, D and E. The tables are AB, ABC, ABCD and ABCE. */
  private static float[] swapped(int tableSize) {
    FloatList numbers = new FloatList();
    for (float value : new float[] {B, B, B, B, A, A, A, A, C, D, E, C, C}) {
      IntStream.range(0, tableSize).forEach(_ -> numbers.add(value));
    }
    return numbers.toArray();
  }

  private static float[] turned() {
    Vector3f position = Inputs.rotation().invert().transformDirection(new Vector3f(A, 0, 0));
    return new float[] {position.x, position.y, position.z};
  }

  private static float[] sorted(int entities, IntFunction<float[]> each) {
    FloatList numbers = new FloatList();
    IntStream.range(0, entities).mapToObj(each).forEach(numbers::add);
    return numbers.sorted();
  }
}
