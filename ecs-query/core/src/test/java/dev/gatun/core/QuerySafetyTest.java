package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.ComponentType;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.error.WorldError;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.query.Rows;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Views of queries that are kept, and queries that are used by other threads or worlds. */
class QuerySafetyTest {
  private static final ComponentType<Position> POSITION = ComponentType.of(Position.class);

  @AutoClose private final World world = World.create();

  @Test
  void aViewThatIsKeptFromOneCallThrowsInTheNext() {
    world.spawnMany(200, List.of(at(0)));
    Query<PositionRef> query = world.query(PositionRef.class);
    assertRefused(WorldError.STALE_VIEW, () -> query.forEach(keeping(PositionRef::x)));
    assertRefused(WorldError.STALE_VIEW, () -> query.forEachChunk(keeping(Chunk::size)));
    Consumer<PositionRef> seconds = keeping(PositionRef::x);
    assertRefused(WorldError.STALE_VIEW, () -> query.forEachPair((_, b) -> seconds.accept(b)));
  }

  @Test
  void aViewOrLoopThatHasEndedDoesNotFollowTheNextLoop() {
    world.spawnMany(3, List.of(at(0)));
    Query<Row> query = world.query(QuerySpec.builder().read(Position.class).build());
    for (int round = 0; round < 10; round++) {
      List<Row> kept = new ArrayList<>();
      query.forEach(kept::add);
      Rows<Row> closed;
      try (Rows<Row> rows = query.rows()) {
        closed = rows;
      }
      List<Long> seen = new ArrayList<>();
      query.forEach(row -> {
        assertRefused(WorldError.STALE_VIEW, () -> kept.getLast().has(Position.class));
        assertRefused(WorldError.STALE_VIEW, () -> kept.getLast().view(PositionRef.class));
        closed.close();
        seen.add(row.entity());
      });
      assertThat(seen).hasSize(3);
    }
  }

  @Test
  void viewsOfOneMatchEndBeforeTheyCouldShowAnotherOrWriteUnnoticed() {
    long entity = world.spawn(at(1), new Burning(1));
    Query<PositionMut> positions = world.query(PositionMut.class);
    List<Runnable> noticing =
        List.of(
            () -> Snapshot.of(world).close(),
            () -> visit(world.query(QuerySpec.builder().changed(Position.class).build())),
            () -> world.query(PositionRef.class).forEachChunk(chunk -> chunk.version(POSITION)));
    for (Runnable notice : noticing) {
      PositionMut writing = positions.single();
      PositionRef reading = world.query(PositionRef.class).get(entity);
      notice.run();
      assertRefused(WorldError.STALE_VIEW, () -> writing.x(2));
      assertThat(reading.x()).isOne();
    }
    BurningRef sparse = world.query(BurningRef.class).find(entity).orElseThrow();
    world.spawn(new Burning(2));
    world.despawn(entity);
    assertRefused(WorldError.STALE_VIEW, sparse::heat);
  }

  @Test
  void aVersionThatWasReadInsideAWritingLoopRisesAfterIt() {
    world.spawn(at(1));
    List<Long> versions = new ArrayList<>();
    Runnable read =
        () ->
            world
                .query(PositionRef.class)
                .forEachChunk(chunk -> versions.add(chunk.version(POSITION)));
    world
        .query(PositionMut.class)
        .forEach(position -> {
          read.run();
          position.x(2);
        });
    read.run();
    assertThat(versions.getLast()).isGreaterThan(versions.getFirst());
  }

  @Test
  void aLeaseIsRefusedInsideALoopThatWritesItsColumns() {
    world.spawn(at(1), Health.class);
    Query<PositionRef> positions = world.query(PositionRef.class);
    world.query(HealthMut.class).forEach(_ -> positions.lease(() -> {}).close());
    assertRefused(
        WorldError.CHANGE_DURING_ITERATION,
        () -> world.query(PositionMut.class).forEach(_ -> positions.lease(() -> {}).close()));
  }

  @Test
  void anyNumberOfThreadsShareOneQuery() throws Exception {
    world.spawnMany(300, List.of(at(0), Health.class), (i, row) -> row.set(at(i)));
    List<Long> all = visit(world.query(PositionRef.class));
    all.subList(0, 30).forEach(entity -> world.add(entity, new Burning(1)));
    QuerySpec spec = QuerySpec.builder().read(Position.class).with(Burning.class).build();
    Query<Row> shared = world.query(spec);
    Callable<Boolean> reader =
        () -> {
          for (int i = 0; i < 200; i++) {
            float[] sum = {0};
            shared.forEach(row -> sum[0] += row.get(Position.class).x());
            assertThat(List.of((int) sum[0], shared.count())).containsExactly(435, 30);
            assertThat(shared.get(all.get(i % 30)).get(Position.class)).isEqualTo(at(i % 30));
            Query<Row> own = world.query(QuerySpec.builder().changed(Health.class).build());
            assertThat(own.forEachWhile(_ -> false)).isFalse();
            assertThat(own.count()).isEqualTo(299);
            if (i % 50 == 0) {
              Snapshot.of(world).close();
            }
          }
          return true;
        };
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      for (Future<Boolean> done :
          threads.invokeAll(Stream.generate(() -> reader).limit(4).toList())) {
        assertThat(done.get()).isTrue();
      }
    }
    assertThat(world.despawnAll(shared)).as("no loop is left open").isEqualTo(30);
  }

  @Test
  void aSystemsQueryReadsInItsParallelLoopAndRefusesToWriteThere() {
    world.spawnMany(100, List.of(at(1)));
    float[] sums = new float[64];
    tickWith(
        SystemSpec.builder("reader")
            .query(PositionRef.class)
            .once(context -> {
              Query<PositionRef> query = context.query(PositionRef.class);
              context
                  .parallel()
                  .forEach(sums.length, 1, (i, _) -> query.forEach(p -> sums[i] += p.x()));
            }));
    assertThat(sums).containsOnly(100);

    SystemSpec writer =
        SystemSpec.builder("writer")
            .query(PositionMut.class)
            .once(context -> {
              Query<PositionMut> query = context.query(PositionMut.class);
              context.parallel().forEach(64, 1, (_, _) -> query.forEach(p -> p.x(2)));
            });
    assertThatThrownBy(() -> tickWith(writer))
        .hasMessageContaining(WorldError.CONCURRENT_CHANGE.label());
  }

  @Test
  @SuppressWarnings("MustBeClosedChecker") // The loop is left open on purpose.
  void aLoopThatASystemLeavesOpenEndsWithItsRun() {
    world.spawnMany(2, List.of(at(1)));
    List<Rows<PositionMut>> left = new ArrayList<>();
    SystemSpec careless =
        SystemSpec.builder("careless")
            .query(PositionMut.class)
            .once(context -> {
              for (Rows<PositionMut> earlier : left) {
                assertRefused(WorldError.STALE_VIEW, earlier::next);
              }
              left.add(context.query(PositionMut.class).rows());
              assertThat(left.getLast().next()).isTrue();
            });
    try (Schedule schedule = Schedule.builder(world).add(careless).build()) {
      schedule.tick(1);
      assertRefused(WorldError.STALE_VIEW, () -> left.getFirst().get().x(2));
      schedule.tick(1);
    }
  }

  @Test
  void anotherWorldsQueryIsRefused() {
    world.spawn(at(1));
    try (World other = World.create()) {
      Query<PositionRef> foreign = other.query(PositionRef.class);
      assertRefused(WorldError.OTHER_WORLD, () -> world.despawnAll(foreign));
      assertRefused(WorldError.OTHER_WORLD, () -> world.addToAll(foreign, new Frozen()));
      assertRefused(WorldError.OTHER_WORLD, () -> world.removeFromAll(foreign, Position.class));
    }
  }

  @Test
  void theMatchesOfAWholeQueryShareNoMutableValue() {
    List<Long> both = List.of(world.spawn(at(1)), world.spawn(at(2)));
    world.addToAll(world.query(PositionRef.class), new Notes(new ArrayList<>()));
    world.get(both.getFirst(), Notes.class).lines().add("mine");
    assertThat(world.get(both.getLast(), Notes.class).lines()).isEmpty();
  }

  private void tickWith(SystemSpec system) {
    try (Schedule schedule = Schedule.builder(world).threads(4).add(system).build()) {
      schedule.tick(1);
    }
  }

  /** Returns an action that uses the argument of its previous call. */
  private static <T> Consumer<T> keeping(Consumer<T> use) {
    List<T> previous = new ArrayList<>();
    return argument -> {
      previous.forEach(use);
      previous.clear();
      previous.add(argument);
    };
  }
}
