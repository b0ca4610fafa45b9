package dev.gatun.simd;

import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.fake.Journal;
import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.run.Jit;
import dev.gatun.simd.run.Jvm;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.run.LoopMeter;
import dev.gatun.simd.run.WarmUp;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  /** Gives a warm-up what the test says: a JIT that is silent, and loops that are compiled. */
  private static final class FakeMeter extends LoopMeter {
    Predicate<LaneLoop> allocates = _ -> false;
    long nanosOnLanes = 1;
    long nanosPerRound = TimeUnit.MILLISECONDS.toNanos(1);
    boolean cold;
    private long now;

    @Override
    protected boolean exercise(LaneLoop loop) {
      now += nanosPerRound;
      return allocates.test(loop);
    }

    boolean reallyAllocates(LaneLoop loop) {
      return super.exercise(loop);
    }

    @Override
    protected boolean isCold(LaneLoop loop) {
      return cold;
    }

    @Override
    protected long time(LaneLoop loop) {
      return loop.plan().target().equals(Target.SCALAR) ? 2 : nanosOnLanes;
    }

    @Override
    protected long threadNanos() {
      return now;
    }

    @Override
    protected long compilerMillis() {
      return 0;
    }
  }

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

  /** A remainder of floats goes row by row, so the warm-up has to race it. */
  static void remainders(Cell c) {
    c.x(c.x() % c.y());
  }

  @Test
  void lanesTakeOverOnceCompiledAndStayWarmForLaterRunners() throws InterruptedException {
    Jit.assertBlocking();
    FakeSystem system = system("roots");
    FakeMeter meter = new FakeMeter();
    meter.allocates = meter::reallyAllocates;
    Kernel kernel = kernel(system, meter);
    Runner first = kernel.adaptive();
    assertThat(first.explain()).isEqualTo("scalar until its vector loop is warm");
    Paths.compare(system, first, 1, 0, 100, "cold");
    assertThat(meter.reallyAllocates(kernel.laneLoop())).as("allocates while cold").isTrue();

    await(first);
    assertThat(first.explain()).startsWith("vectorized");
    assertThat(effects).isZero();
    Paths.compare(system, first, 1, 0, 1000, "warm");
    assertThat(kernel.adaptive().isVectorized()).isTrue();
  }

  @Test
  void aSideEffectThatIsNotRareSendsRowsBackToScalarCode() throws InterruptedException {
    FakeSystem system = system("mostlyEffects");
    Runner runner = await(kernel(system, new FakeMeter()).adaptive());
    assertThat(runner.isVectorized()).isTrue();

    Paths.compare(system, runner, 1, 0, 1000, "first call");
    assertThat(runner.isVectorized()).isFalse();
    assertThat(runner.explain()).contains("too many rows it calls Journal.note");
    Paths.compare(system, runner, 2, 0, 1000, "second call");
  }

  @Test
  void lanesMustBeatTheSameStagesInScalarCode() throws InterruptedException {
    FakeMeter meter = new FakeMeter();
    assertThat(await(kernel(system("remainders"), meter).adaptive()).isVectorized()).isTrue();

    meter.nanosOnLanes = 2;
    assertThat(await(kernel(system("remainders"), meter).adaptive()).explain())
        .isEqualTo("scalar, because it was measured to be no faster on lanes");
  }

  @Test
  void aLoopThatKeepsAllocatingIsPlannedAgain() throws InterruptedException {
    FakeMeter meter = new FakeMeter();
    Kernel kernel = kernel(system("roots"), meter);
    meter.allocates = loop -> loop.equals(kernel.laneLoop());
    assertThat(await(kernel.adaptive()).isVectorized()).isTrue();
    assertThat(kernel.verdict().lanes()).isNotSameAs(kernel.laneLoop());
  }

  @Test
  void aLoopThatASilentJitLeavesAllocatingStaysScalar() throws InterruptedException {
    FakeMeter meter = new FakeMeter();
    meter.allocates = _ -> true;
    meter.nanosPerRound = TimeUnit.SECONDS.toNanos(1);
    assertThat(await(kernel(system("roots"), meter).adaptive()).explain())
        .isEqualTo("scalar, because it was not compiled to vector instructions by this JVM");
  }

  @Test
  void aLoopThatTheJitDropsIsWarmedUpAgain() throws InterruptedException {
    FakeSystem system = system("roots");
    FakeMeter meter = new FakeMeter();
    Kernel kernel = kernel(system, meter);
    Runner runner = await(kernel.adaptive());
    WarmUp first = kernel.warmUp();

    meter.cold = true;
    Paths.compare(system, runner, 1, 0, 1000, "gone cold");
    assertThat(kernel.warmUp()).isNotSameAs(first);
    assertThat(await(runner).isVectorized()).isTrue();
  }

  static volatile Object garbage;

  static void allocate() {
    garbage = new Object();
  }

  @Test
  void aBatchIsNotWarmWhileItsRehearsalAllocates() throws ReflectiveOperationException {
    FakeMeter meter = new FakeMeter();
    LaneLoop boxed =
        rehearsing(
            MethodHandles.lookup()
                .findStatic(WarmUpTest.class, "allocate", methodType(void.class)));
    LaneLoop plain = rehearsing(null);
    // Linking allocates too, in a first round.
    assertThat(Collections.nCopies(3, boxed)).allMatch(meter::reallyAllocates);
    assertThat(Collections.nCopies(3, plain)).anyMatch(loop -> !meter.reallyAllocates(loop));
  }

  /** Returns a loop with no stages, and one batch. */
  private static LaneLoop rehearsing(MethodHandle rehearsal) {
    Batch batch = new Batch(MethodHandles.zero(void.class), List.of(), rehearsal);
    Plan plan =
        new Plan(
            Target.SCALAR,
            List.of(),
            List.of(),
            0,
            null,
            Map.of(),
            List.of(),
            List.of(),
            Map.of(),
            new Plan.Revalidation(Set.of(), false),
            Set.of(batch),
            Map.of());
    FakeSystem system = system("roots");
    return new LaneLoop(plan, system.source().rows(), system.reference(), false);
  }

  /** The meter alone decides when a warm-up ends, and the test's own timeout stops a hang. */
  private static Runner await(Runner runner) throws InterruptedException {
    assertThat(runner.awaitWarmUp(ChronoUnit.FOREVER.getDuration())).isTrue();
    return runner;
  }

  private static Kernel kernel(FakeSystem system, LoopMeter meter) {
    return new Kernel(system.source(), system.reference(), Jvm::target, meter);
  }

  private static FakeSystem system(String name) {
    return new FakeSystem(MethodHandles.lookup(), WarmUpTest.class, name);
  }
}
