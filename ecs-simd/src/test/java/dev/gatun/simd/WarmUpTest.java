package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.fake.Journal;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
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

  private static FakeSystem system(String name) {
    return new FakeSystem(MethodHandles.lookup(), WarmUpTest.class, name);
  }
}
