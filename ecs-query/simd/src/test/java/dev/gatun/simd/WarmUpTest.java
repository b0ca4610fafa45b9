package dev.gatun.simd;

import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.fake.Journal;
import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.run.WarmUp;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static int effects;

  static void roots(Cell c) {
    c.x((float) Math.sqrt(c.x()) / (float) Math.sqrt(c.y()));
    if (c.z() != 12_345) {
      return;
    }
    effects++;
  }

  static void mostlyEffects(Cell c, Journal journal) {
    c.x((float) Math.sqrt(c.x()) / (float) Math.sqrt(c.y()));
    if (c.on()) {
      journal.note(c.x());
    }
  }

  @Test
  void lanesTakeOverOnceWarmAndStayWarmForLaterRunners() throws InterruptedException {
    FakeSystem system = system("roots");
    Kernel kernel = new Kernel(system.source(), system.reference());
    Runner first = kernel.adaptive();
    assertThat(first.explain()).isEqualTo("scalar until its vector loop is warm");
    Paths.compare(system, first, 1, 0, 100, "cold");

    assertThat(first.awaitWarmUp(PATIENCE)).isTrue();
    assertThat(first.explain()).startsWith("vectorized");
    assertThat(effects).isZero();
    Paths.compare(system, first, 1, 0, 1000, "warm");
    assertThat(kernel.adaptive().isVectorized()).isTrue();
  }

  @Test
  void aSideEffectThatIsNotRareSendsRowsBackToScalarCode() throws InterruptedException {
    FakeSystem system = system("mostlyEffects");
    Runner runner = new Kernel(system.source(), system.reference()).adaptive();
    assertThat(runner.awaitWarmUp(PATIENCE)).isTrue();
    assertThat(runner.isVectorized()).isTrue();

    Paths.compare(system, runner, 1, 0, 1000, "first call");
    assertThat(runner.isVectorized()).isFalse();
    assertThat(runner.explain()).contains("too many rows it calls Journal.note");
    Paths.compare(system, runner, 2, 0, 1000, "second call");
  }

  static volatile Object garbage;

  static void allocate() {
    garbage = new Object();
  }

  @Test
  void aLoopThatKeepsAllocatingIsPlannedAgain() throws Exception {
    FakeSystem system = system("roots");
    Kernel kernel = new Kernel(system.source(), system.reference());
    LaneLoop good = Paths.lanes(kernel, "roots");
    MethodHandle allocating =
        MethodHandles.lookup().findStatic(WarmUpTest.class, "allocate", methodType(void.class));
    LaneLoop boxed = withRehearsal(system, good.plan(), allocating);
    LaneLoop smaller = withRehearsal(system, good.plan(), null);
    WarmUp warmUp =
        WarmUp.start(
            new WarmUp.Source() {
              @Override
              public LaneLoop lanes() {
                return boxed;
              }

              @Override
              public LaneLoop baseline() {
                throw new AssertionError("A loop with batches needs no race");
              }

              @Override
              public LaneLoop inSmallerStages() {
                return smaller;
              }
            },
            null);
    assertThat(warmUp.await(PATIENCE)).isTrue();
    assertThat(warmUp.verdict()).isEqualTo(new WarmUp.Verdict(smaller, null));
  }

  private static LaneLoop withRehearsal(FakeSystem system, Plan plan, MethodHandle rehearsal) {
    Batch unused = new Batch(MethodHandles.zero(void.class), List.of(), rehearsal);
    Plan changed =
        new Plan(
            plan.target(),
            plan.steps(),
            plan.stages(),
            plan.temps(),
            plan.escape(),
            plan.results(),
            plan.calls(),
            plan.writes(),
            plan.operands(),
            plan.revalidation(),
            Set.of(unused),
            plan.enumColumns());
    return new LaneLoop(changed, system.source().rows(), system.reference(), false);
  }

  private static FakeSystem system(String name) {
    return new FakeSystem(MethodHandles.lookup(), WarmUpTest.class, name);
  }
}
