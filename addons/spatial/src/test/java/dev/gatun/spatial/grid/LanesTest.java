package dev.gatun.spatial.grid;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.error.GridError;
import dev.gatun.spatial.grid.Kinds.Spot;
import dev.gatun.spatial.grid.Searches.Counts;
import dev.gatun.system.Each;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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
    ProbeWorld.run(seed, 60, 2500);
    ProbeWorld.run(seed + 1, 17_000, 20);
  }

  /** A JVM has one width, so these need their own. */
  @ParameterizedTest
  @ValueSource(ints = {16, 32})
  void narrowerVectorsAgreeToo(int bytes) throws Exception {
    assertThat(
            inNewJvm(
                LanesTest.class, bytes, "-XX:MaxVectorSize=" + bytes, "-XX:TieredStopAtLevel=1"))
        .containsPattern("survey: .*vectorized, (4|%s) lanes".formatted(bytes / 4));
  }

  static void main(String[] seeds) {
    new Random(Long.parseLong(seeds[0])).longs(15).forEach(LanesTest::runAnySize);
    try (ProbeWorld setup = new ProbeWorld(0);
        Schedule lanes = setup.schedule(SimdMode.FORCE, 1)) {
      IO.println(lanes.explain());
    }
  }

  @Test
  void millionsOfNeighboursInOneBlockAreAllFound() {
    try (ProbeWorld setup = crowd(25_000, 80, Double.POSITIVE_INFINITY);
        Schedule scalar = setup.schedule(SimdMode.OFF, 1);
        Schedule lanes = setup.schedule(SimdMode.FORCE, 1)) {
      List<ProbeWorld.Answer> answers = setup.tick(lanes);
      assertThat(answers).isEqualTo(setup.tick(scalar));
      assertThat(answers).extracting(answer -> answer.counts().all()).contains(setup.all.size());
    }
  }

  /** If rows left the lanes for any reason, a schedule that may choose would stop using them. */
  @Test
  void lanesKeepTheirRows() throws ReflectiveOperationException {
    Field state = Grid.class.getDeclaredField("state");
    state.setAccessible(true);
    try (ProbeWorld setup = crowd(500, 4096, 0.2);
        Schedule scalar = setup.schedule(SimdMode.OFF, 1);
        Schedule lanes = setup.schedule(SimdMode.FORCE, 1)) {
      List<CellIndex> indexes =
          List.of(
              ((GridState) state.get(setup.all)).index(),
              ((GridState) state.get(setup.loaded)).index());

      lanes.tick(1);
      // The first scalar search of a grid stays with it.
      assertThat(indexes).allMatch(index -> index.keptSearch == null);
      assertThat(setup.compare(lanes, scalar)).anyMatch(answer -> answer.chase().cargo() != 0);
      assertThat(indexes).allMatch(index -> index.keptSearch != null);
    }
  }

  /** With -Xbatch a method waits for its compilation, so counts decide when it is compiled. */
  @Test
  void compiledLanesAllocateNothingForTheirRows() throws Exception {
    assertThat(inNewJvm(Allocating.class, 4096, "-Xbatch")).contains("nothing for each row");
  }

  static final class Allocating {
    static void main(String[] rows) {
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      try (ProbeWorld setup = crowd(500, Integer.parseInt(rows[0]), 0.2);
          Schedule lanes = setup.schedule(SimdMode.FORCE, 1)) {
        for (int tick = 0; tick < 2000; tick++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          lanes.tick(1);
          if (threads.getCurrentThreadAllocatedBytes() - before < setup.probes.size() / 4) {
            IO.println("Tick " + tick + " allocated nothing for each row.");
            return;
          }
        }
      }
    }
  }

  @Test
  void aBadSearchThrowsForTheSameRowAsInScalarCode() {
    for (double radius : new double[] {-1, Double.NaN}) {
      failsAlike(
          GridError.BAD_GRID_ARGUMENT,
          setup -> setup.ask(setup.probes.get(150), new double[3], radius, 0));
    }
    failsAlike(GridError.GRID_NOT_READY, setup -> setup.loaded.close());
    failsAlike(
        GridError.GRID_NOT_READY,
        setup -> setup.world.setResource(new Searches.All(setup.world, setup.cloud)));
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

  private static String inNewJvm(Class<?> main, int argument, String... options) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(command, options);
    Collections.addAll(
        command,
        "--add-modules=jdk.incubator.vector",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName(),
        String.valueOf(argument));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private static void failsAlike(GridError error, Consumer<ProbeWorld> mistake) {
    assertThat(failure(SimdMode.FORCE, error, mistake))
        .isEqualTo(failure(SimdMode.OFF, error, mistake));
  }

  private static List<ProbeWorld.Answer> failure(
      SimdMode mode, GridError error, Consumer<ProbeWorld> mistake) {
    try (ProbeWorld setup = crowd(100, 200, 0.3);
        Schedule schedule = setup.schedule(mode, 1)) {
      mistake.accept(setup);
      assertThat(catchThrowable(() -> schedule.tick(1)))
          .cause()
          .hasMessageStartingWith(error.label());
      return setup.answers();
    }
  }

  private static void runAnySize(long seed) {
    Random random = new Random(~seed);
    ProbeWorld.run(seed, POINTS[random.nextInt(POINTS.length)], random.nextInt(40, 100));
  }

  /** Returns a cloud, and probes whose radius is a share of its size. */
  private static ProbeWorld crowd(int points, int probes, double share) {
    ProbeWorld setup = new ProbeWorld(1);
    setup.spawn(points);
    for (int i = 0; i < probes; i++) {
      long asker = setup.world.spawn(new Counts(0, 0));
      setup.ask(asker, setup.cloud.anyPoint(), share * setup.cloud.size, 0);
    }
    setup.rebuild();
    return setup;
  }
}
