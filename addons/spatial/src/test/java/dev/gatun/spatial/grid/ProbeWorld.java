package dev.gatun.spatial.grid;

import static java.util.Comparator.comparingDouble;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.query.Query;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemInfo;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.spatial.grid.Kinds.Cargo;
import dev.gatun.spatial.grid.Kinds.Marked;
import dev.gatun.spatial.grid.Kinds.Side;
import dev.gatun.spatial.grid.PointCloud.Found;
import dev.gatun.spatial.grid.Searches.All;
import dev.gatun.spatial.grid.Searches.Chase;
import dev.gatun.spatial.grid.Searches.Counts;
import dev.gatun.spatial.grid.Searches.Loaded;
import dev.gatun.spatial.grid.Searches.Probe;
import dev.gatun.spatial.grid.Searches.Survey;
import dev.gatun.spatial.grid.Searches.Trail;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/** A world in which probes search a random {@link PointCloud} with the {@link Searches}. */
final class ProbeWorld implements AutoCloseable {
  record Answer(Survey survey, Counts counts, Chase chase, Trail trail) {}

  final World world = World.create();
  final PointCloud cloud;
  final All all;
  final Loaded loaded;
  final List<Long> probes = new ArrayList<>();

  private final Random random;
  private final Query<?> allRows;
  private final Query<?> loadedRows;
  private final List<Long> entities = new ArrayList<>();
  private final Map<Long, Cargo> cargo = new HashMap<>();

  ProbeWorld(long seed) {
    random = new Random(seed);
    cloud = new PointCloud(random);
    all = new All(world, cloud);
    loaded = new Loaded(world, cloud);
    world.setResource(all);
    world.setResource(loaded);
    allRows = world.query(all.spec().query().build());
    loadedRows = world.query(loaded.spec().query().build());
  }

  /** Compares lanes, scalar code and brute force while a cloud moves, vanishes and is restored. */
  static void run(long seed, int points, int probes) {
    try (ProbeWorld setup = new ProbeWorld(seed);
        Schedule scalar = setup.schedule(SimdMode.OFF, 1);
        Schedule lanes = setup.schedule(SimdMode.FORCE, 1 + Math.floorMod(seed, 3))) {
      assertThat(lanes.systems()).extracting(SystemInfo::vectorized).containsOnly(true);
      assertThat(lanes.explain()).doesNotContain("scalar");
      setup.spawn(points);
      setup.ask(probes);
      List<Long> askers = List.copyOf(setup.probes);
      try (Snapshot start = Snapshot.of(setup.world)) {
        List<Answer> first = setup.compare(lanes, scalar);
        setup.cloud.stir(setup.world);
        setup.load();
        setup.compare(lanes, scalar);
        for (int left : new int[] {points / 10, 0}) {
          setup.cloud.shrink(setup.world, left);
          setup.probes.removeIf(probe -> !setup.world.isAlive(probe));
          setup.compare(lanes, scalar);
        }
        start.restore(setup.world);
        setup.rebuild();
        setup.probes.clear();
        setup.probes.addAll(askers);
        assertThat(setup.tick(lanes)).isEqualTo(first);
      }
    }
  }

  Schedule schedule(SimdMode mode, int threads) {
    return Schedule.builder(world)
        .simd(mode)
        .threads(threads)
        .inlineBelow(Duration.ZERO)
        .add(SearchesSystems.ALL)
        .build();
  }

  void spawn(int count) {
    entities.addAll(cloud.spawn(world, count));
    load();
  }

  /** Makes probes. In some worlds, the grid's own entities ask about their own points. */
  void ask(int count) {
    int members = random.nextBoolean() ? Math.min(count / 2, entities.size()) : 0;
    boolean oneRadius = random.nextBoolean();
    double radius = cloud.anyRadius(cloud.anyPoint());
    for (int i = 0; i < count; i++) {
      long except = i < members ? entities.get(i) : random.nextBoolean() ? cloud.anyEntity() : 0;
      double[] at = except != 0 && i % 7 > 0 ? cloud.pointOf(except) : cloud.anyPoint();
      long asker = i < members ? except : world.spawn(new Counts(0, 0));
      ask(asker, at, oneRadius ? radius : cloud.anyRadius(at), except);
    }
  }

  void ask(long asker, double[] at, double radius, long except) {
    world.add(asker, new Probe(at[0], at[1], at[2], radius, except, cloud.size / 2));
    probes.add(asker);
    blank(asker);
  }

  void rebuild() {
    all.rebuild(allRows, new ShuffledParallel(random));
    loaded.rebuild(loadedRows);
  }

  /** Returns the answers of lanes, once they have proved to be those of the other two. */
  List<Answer> compare(Schedule lanes, Schedule scalar) {
    rebuild();
    List<Answer> answers = tick(lanes);
    List<Answer> expected = tick(scalar);
    for (int i = 0; i < probes.size(); i++) {
      Probe probe = world.get(probes.get(i), Probe.class);
      Answer answer = answers.get(i);
      assertThat(answer)
          .as("%s", probe)
          .isEqualTo(bruteForce(probe, answer.trail()))
          .isEqualTo(expected.get(i));
    }
    return answers;
  }

  List<Answer> tick(Schedule schedule) {
    probes.forEach(this::blank);
    schedule.tick(1);
    return answers();
  }

  List<Answer> answers() {
    return probes.stream()
        .map(probe ->
            new Answer(
                world.get(probe, Survey.class),
                world.get(probe, Counts.class),
                world.get(probe, Chase.class),
                world.get(probe, Trail.class)))
        .toList();
  }

  @Override
  public void close() {
    world.close();
  }

  private void blank(long probe) {
    world.add(probe, new Survey(-1, 0), new Counts(-1, -1), new Chase(-1, -1), new Trail(1, 1, 0));
  }

  private void load() {
    for (long entity : entities) {
      if (world.has(entity, Marked.class)) {
        int whole = random.nextInt();
        Cargo load =
            new Cargo(
                random.nextBoolean(),
                (byte) whole,
                (short) whole,
                (char) whole,
                whole,
                random.nextLong(),
                random.nextFloat(),
                random.nextDouble(-1e15, 1e15),
                random.nextBoolean() ? Side.LEFT : Side.RIGHT,
                entity,
                "",
                new float[3]);
        cargo.put(entity, load);
        world.add(entity, load);
      }
    }
  }

  private Answer bruteForce(Probe probe, Trail unchecked) {
    List<Found> found =
        cloud.bruteForce(new double[] {probe.x(), probe.y(), probe.z()}, probe.radius(), 0);
    List<Found> others = found.stream().filter(f -> f.entity() != probe.except()).toList();
    long ways =
        others.stream()
            .mapToLong(f ->
                Searches.way(f.label(), f.dx(), f.dy(), f.dz(), f.distanceSquared(), probe.half()))
            .sum();
    long nearest =
        others.stream()
            .min(comparingDouble(Found::distanceSquared).thenComparingLong(Found::entity))
            .map(Found::entity)
            .orElse(0L);
    long[] worth =
        found.stream()
            .filter(f -> cargo.containsKey(f.entity()))
            .mapToLong(f -> Searches.worth(cargo.get(f.entity())))
            .toArray();
    int taken = (int) found.stream().filter(f -> f.label() % 2 == 1).limit(Searches.ENOUGH).count();
    return new Answer(
        new Survey(ways, nearest),
        new Counts(others.size(), worth.length),
        new Chase(taken, taken > 0 ? LongStream.of(worth).sum() : 0),
        unchecked);
  }
}
