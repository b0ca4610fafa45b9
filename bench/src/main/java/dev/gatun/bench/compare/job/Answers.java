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

/** What one run of each job must report. Entity {@code i} is the one spawned as number i. */
final class Answers {
  private Answers() {}

  static float[] of(Job job, int entities) {
    return switch (job) {
      case MOVE -> Numbers.ofParticles(entities, i -> Kernel.MOVE.apply(Particle.start(i)));
      case ORBIT -> Numbers.ofParticles(entities, i -> Kernel.ORBIT.apply(Particle.start(i)));
      case SPAWN -> Numbers.ofParticles(entities, i -> new Particle(i, 1, 2, 3, 4, 5));
      case HATCH -> sorted(entities, i -> new float[] {i, 1, 2, 3, 4, 5});
      case FRAME -> Sums.split(Game.checksum(entities));
      // How many are alive before and after.
      case DESPAWN -> new float[] {entities, 0};
      // How many have the component, with its value of one, between the halves and after them.
      case ADD_REMOVE, SUITE_ADD_REMOVE -> new float[] {entities, 0};
      // The sum in two halves, as a float would round it.
      case RANDOM_READ -> Sums.split((long) entities * (entities - 1) / 2 + 3L * entities);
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
    Numbers numbers = new Numbers();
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
    Numbers numbers = new Numbers();
    IntStream.range(0, entities).mapToObj(each).forEach(numbers::add);
    return numbers.sorted();
  }
}
