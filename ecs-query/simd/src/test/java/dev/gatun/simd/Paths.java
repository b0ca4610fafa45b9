package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.copy.ScalarLoop;
import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.fake.FakeSystem.Outcome;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.run.Jvm;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.source.RowLoop;
import java.util.List;
import java.util.Optional;

/** Compares the emitted loops of a method with calling it. */
final class Paths {
  /** Where the machine lacks a width, the Vector API's own Java code stands in for it. */
  static final List<Target> TARGETS =
      List.of(new Target(128, false), new Target(256, false), new Target(512, true));

  private Paths() {}

  static Kernel kernel(FakeSystem system, Target target) {
    assertThat(Jvm.target()).isPresent();
    return new Kernel(system.source(), system.reference(), () -> Optional.of(target), null);
  }

  static LaneLoop lanes(Kernel kernel, String description) {
    assertThat(kernel.forced().explain()).as(description).startsWith("vectorized");
    return kernel.laneLoop();
  }

  /** Asserts that the method's scalar loops match it: on buffers, and then in place. */
  static void compareScalar(FakeSystem system, long seed, int rows, String description) {
    ScalarLoop loop = (ScalarLoop) new Kernel(system.source(), system.reference()).scalarLoop();
    compare(system, loop, seed, 3, rows, description);
    loop.addInPlace();
    assertThat(loop.takesChunks()).as(description).isTrue();
    compare(system, loop, seed, 3, 50, "in place, " + description);
  }

  /** Asserts that lanes match the method, and returns how many rows they left to scalar code. */
  static int compare(
      FakeSystem system, LaneLoop lanes, long seed, int from, int to, String description) {
    int[] declined = {0};
    RowLoop counted = (args, cursor, a, b) -> declined[0] = lanes.run(args, cursor, a, b);
    compare(system, counted, seed, from, to, description);
    return declined[0];
  }

  static void compare(
      FakeSystem system, RowLoop loop, long seed, int from, int to, String description) {
    Outcome expected = system.run(system.reference(), seed, from, to);
    String where = "rows %s to %s with seed %s of %s".formatted(from, to, seed, description);
    system.run(loop, seed, from, to).assertEquals(expected, where);
  }
}
