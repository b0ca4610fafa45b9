package dev.gatun.internal.schedule.kernel;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.At;
import dev.gatun.system.Bins;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Histogram;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The mode changes neither which classes are initialized, nor what a failure leaves behind. */
class SimdModeTest {
  private static final int BINS = 4;

  enum Tint {
    RED,
    GREEN,
    BLUE,
    GREY
  }

  @Component
  record Paint(Tint tint) {}

  @Component
  record Wire(@EntityId long end) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Levels(long[] counts) {}

  record Totals(double a, double b, double c, double d) {}

  /** Each fails for a row whose level is not below {@link #BINS}. */
  static final class Failing {
    private Failing() {}

    @Each(simd = Each.Simd.REQUIRED)
    static void bin(GaugeMut gauge, @Bins(BINS) Histogram<Levels> levels) {
      gauge.reading(1);
      levels.add(gauge.level());
      gauge.reading(2);
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void bounds(GaugeMut gauge, @Bins(BINS) Histogram<Levels> levels) {
      levels.add(1, Math.abs(gauge.level()), BINS);
      gauge.reading(2);
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void field(GaugeMut gauge, Sum<Totals> totals) {
      gauge.reading(1);
      totals.addTo(gauge.level(), 1);
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void count(GaugeMut gauge, Sum<Totals> totals) {
      gauge.reading(1);
      if (gauge.level() >= 0 && gauge.level() < BINS) {
        totals.add(1, 2, 3, 4);
      } else {
        totals.add(1);
      }
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void always(GaugeMut gauge, Sum<Totals> totals) {
      gauge.reading(1);
      totals.add(1, 2);
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void edge(WireRef wire, @At("end") GaugeMut end, @Bins(BINS) Histogram<Levels> levels) {
      end.reading(1);
      levels.add(end.level());
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void ordinal(GaugeMut gauge, PaintRef paint) {
      gauge.reading(paint.tint() == Tint.RED ? 1 : 2);
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void ordinalOfAnother(GaugeMut gauge, WireRef wire, PaintLookup paints) {
      paints.moveTo(wire.end());
      gauge.reading(paints.tint() == Tint.RED ? 1 : 2);
    }
  }

  static final class Raw {
    private Raw() {}

    @EachChunk
    static void tint(GaugeColumns gauges, PaintColumns.Mut paints) {
      for (int row = 0; row < gauges.level().byteSize() / Integer.BYTES; row++) {
        int level = gauges.level().getAtIndex(JAVA_INT_UNALIGNED, row);
        paints.tint().setAtIndex(JAVA_INT_UNALIGNED, row, level);
      }
    }
  }

  static Stream<SystemDescriptor> failing() {
    return FailingSystems.ALL.stream();
  }

  @ParameterizedTest
  @MethodSource("failing")
  void aRowThatThrowsLeavesTheSameRowsStored(SystemDescriptor system) {
    for (int seed = 0; seed < 4; seed++) {
      assertThat(failure(system, SimdMode.FORCE, seed))
          .as("seed %s", seed)
          .isEqualTo(failure(system, SimdMode.OFF, seed));
    }
  }

  @Test
  void everyModeInitializesTheSameClassesAtTheSameTime() throws Exception {
    List<?> off = initializers(SimdMode.OFF);
    assertThat(off.indexOf("built")).isEqualTo(6);
    assertThat(initializers(SimdMode.AUTO)).isEqualTo(off);
    assertThat(initializers(SimdMode.FORCE)).isEqualTo(off);

    Process withoutVectors =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                IsolatingLoader.PACKAGE + "Initializers")
            .redirectErrorStream(true)
            .start();
    assertThat(new String(withoutVectors.getInputStream().readAllBytes(), UTF_8))
        .contains(off.toString());
  }

  @SuppressWarnings("unchecked")
  private static List<?> initializers(SimdMode mode) throws ReflectiveOperationException {
    IsolatingLoader loader = new IsolatingLoader(UnaryOperator.identity(), false);
    return (List<?>) loader.make("Initializers", Function.class).apply(mode);
  }

  /** Returns what a tick threw, and the gauges after it. */
  private static List<Object> failure(SystemDescriptor system, SimdMode mode, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world).threads(1).simd(mode).add(RawSystems.TINT, system).build()) {
      long[] entities = new long[400];
      int bad = random.nextInt(entities.length);
      for (int row = 0; row < entities.length; row++) {
        int level = row != bad ? random.nextInt(BINS) : random.nextBoolean() ? BINS : -BINS;
        entities[row] = world.spawn(new Gauge(level, 0), new Paint(Tint.RED), Wire.class);
        world.set(entities[row], new Wire(entities[row]));
      }
      List<Object> outcome = new ArrayList<>();
      outcome.add(catchThrowable(() -> schedule.tick(1)).getMessage());
      for (long entity : entities) {
        outcome.add(world.get(entity, Gauge.class));
      }
      return outcome;
    }
  }
}
