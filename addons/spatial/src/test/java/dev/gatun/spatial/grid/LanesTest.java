package dev.gatun.spatial.grid;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemInfo;
import dev.gatun.spatial.error.GridError;
import dev.gatun.spatial.grid.Kinds.Spot;
import dev.gatun.spatial.grid.Surveys.Counts;
import dev.gatun.system.Each;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Searches in systems that run on lanes. */
class LanesTest {
  private static final int[] POINTS = {1, 7, 40, 40, 150, 150, 400};

  @Property(tries = 120, seed = "13", shrinking = ShrinkingMode.OFF)
  void lanesFindWhatBruteForceFindsInTheOrderOfScalarCode(@ForAll long seed) {
    runAnySize(seed);
  }

  /** The first has whole blocks of rows, and the second a grid that is too large for the cache. */
  @Property(tries = 3, seed = "14", shrinking = ShrinkingMode.OFF)
  void manyProbesOrManyPointsAreNoDifferent(@ForAll long seed) {
    Expedition.run(seed, 60, 2500);
    Expedition.run(seed + 1, 17_000, 20);
  }

  /** A JVM has one width, so these need their own. */
  @ParameterizedTest
  @ValueSource(ints = {16, 32})
  void narrowerVectorsAgreeToo(int bytes) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:MaxVectorSize=" + bytes,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                LanesTest.class.getName(),
                String.valueOf(bytes))
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output).containsPattern("survey: .*vectorized, (4|%s) lanes".formatted(bytes / 4));
  }

  static void main(String[] seeds) {
    new Random(Long.parseLong(seeds[0])).longs(15).forEach(LanesTest::runAnySize);
    try (Expedition trip = new Expedition(0);
        Schedule lanes = trip.schedule(SimdMode.FORCE, 1)) {
      IO.println(lanes.explain());
    }
  }

  @Test
  void millionsOfNeighboursInOneBlockAreAllFound() {
    try (Expedition trip = crowd(25_000, 80, Double.POSITIVE_INFINITY);
        Schedule scalar = trip.schedule(SimdMode.OFF, 1);
        Schedule lanes = trip.schedule(SimdMode.FORCE, 1)) {
      List<Expedition.Answer> answers = trip.tick(lanes);
      assertThat(answers).isEqualTo(trip.tick(scalar));
      assertThat(answers).extracting(answer -> answer.counts().all()).contains(trip.all.size());
    }
  }

  /** If rows left the lanes for any reason, a schedule that may choose would stop using them. */
  @Test
  void warmLanesKeepTheirRowsAndAllocateNothingForThem() throws InterruptedException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (Expedition trip = crowd(500, 4096, 0.2);
        Schedule scalar = trip.schedule(SimdMode.OFF, 1);
        Schedule lanes = trip.schedule(SimdMode.AUTO, 1)) {
      assertThat(lanes.awaitWarmUp(Duration.ofMinutes(2))).isTrue();
      long least = Long.MAX_VALUE;
      for (int tick = 0; tick < 200 && least >= trip.probes.size() / 4; tick++) {
        assertThat(lanes.awaitWarmUp(Duration.ofMinutes(2))).isTrue();
        long before = threads.getCurrentThreadAllocatedBytes();
        lanes.tick(1);
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        least = lanes.systems().stream().allMatch(SystemInfo::vectorized) ? bytes : least;
      }
      assertThat(least).as(lanes.explain()).isLessThan(trip.probes.size() / 4);
      assertThat(trip.compare(lanes, scalar)).anyMatch(answer -> answer.chase().cargo() != 0);
    }
  }

  @Test
  void aBadSearchThrowsForTheSameRowAsInScalarCode() {
    for (double radius : new double[] {-1, Double.NaN}) {
      failsAlike(
          GridError.BAD_GRID_ARGUMENT,
          trip -> trip.ask(trip.probes.get(150), new double[3], radius, 0));
    }
    failsAlike(GridError.GRID_NOT_READY, trip -> trip.loaded.close());
    failsAlike(
        GridError.GRID_NOT_READY,
        trip -> trip.world.setResource(new Surveys.All(trip.world, trip.cloud)));
  }

  @Each
  static void closesTwice(SpotMut at, @ReadOnly Grid grid) {
    Neighbors first = grid.around(at.x(), at.y()).within(1);
    first.close();
    try (Neighbors second = grid.around(at.x(), at.y()).within(1)) {
      first.close();
      at.x(second.next() ? 1 : 0);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OFF", "FORCE"})
  void closingASearchAgainEndsTheOneThatReusesIt(SimdMode mode) {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).simd(mode).add(LanesTestSystems.ALL).build()) {
      for (int i = 0; i < 64; i++) {
        world.spawn(new Spot(0, 0));
      }
      Grid grid = new Grid(world, GridSpec.builder(Spot.class, "x", "y").cellSize(1).build());
      grid.rebuild(world.query(SpotRef.class));
      world.setResource(grid);
      assertThat(catchThrowable(() -> schedule.tick(1)))
          .cause()
          .hasMessageStartingWith(GridError.STALE_SEARCH.label());
    }
  }

  private static void failsAlike(GridError error, Consumer<Expedition> mistake) {
    assertThat(failure(SimdMode.FORCE, error, mistake))
        .isEqualTo(failure(SimdMode.OFF, error, mistake));
  }

  private static List<Expedition.Answer> failure(
      SimdMode mode, GridError error, Consumer<Expedition> mistake) {
    try (Expedition trip = crowd(100, 200, 0.3);
        Schedule schedule = trip.schedule(mode, 1)) {
      mistake.accept(trip);
      assertThat(catchThrowable(() -> schedule.tick(1)))
          .cause()
          .hasMessageStartingWith(error.label());
      return trip.answers();
    }
  }

  private static void runAnySize(long seed) {
    Random random = new Random(~seed);
    Expedition.run(seed, POINTS[random.nextInt(POINTS.length)], random.nextInt(40, 100));
  }

  /** Returns a cloud, and probes whose radius is a share of its size. */
  private static Expedition crowd(int points, int probes, double share) {
    Expedition trip = new Expedition(1);
    trip.spawn(points);
    for (int i = 0; i < probes; i++) {
      long asker = trip.world.spawn(new Counts(0, 0));
      trip.ask(asker, trip.cloud.anyPoint(), share * trip.cloud.size, 0);
    }
    trip.rebuild();
    return trip;
  }
}
