package dev.gatun.core;

import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.body;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Prefab;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Body;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Unit;
import dev.gatun.internal.query.CachedQuery;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The ways in which a change could be used up unvisited, or be reported without having happened.
 */
class ChangeFilterTest {
  private static final QuerySpec BORN = QuerySpec.builder().added(Health.class).build();
  private static final QuerySpec HURT = QuerySpec.builder().changed(Health.class).build();
  private static final QuerySpec THAWED = QuerySpec.builder().removed(Frozen.class).build();

  @AutoClose private final World world = World.create();
  private final List<Long> seen = new ArrayList<>();

  static Stream<Object> ofEachStorage() {
    return Stream.of(at(1), new Health(1), new Burning(1), new Aim(0), new Notes(List.of()));
  }

  @ParameterizedTest
  @MethodSource("ofEachStorage")
  void aPooledEntityIsAddedOnceHoweverOftenItIsEnabled(Object value) {
    Query<Row> added = world.query(QuerySpec.builder().added(value.getClass()).build());
    Query<Row> changed = world.query(QuerySpec.builder().changed(value.getClass()).build());
    long pooled = world.spawn(value, new Prefab());
    assertThat(List.of(visit(added), visit(changed))).allMatch(List::isEmpty);
    world.remove(pooled, Prefab.class);
    assertThat(List.of(visit(added), visit(changed))).containsOnly(List.of(pooled));

    for (boolean written : List.of(false, true, false)) {
      world.disable(pooled);
      if (written) {
        world.set(pooled, value);
      }
      assertThat(List.of(visit(added), visit(changed))).allMatch(List::isEmpty);
      world.enable(pooled);
      assertThat(visit(added)).isEmpty();
      assertThat(visit(changed)).hasSize(written ? 1 : 0);
    }
  }

  @ParameterizedTest
  @MethodSource("ofEachStorage")
  void aBudgetedLoopThatWritesVisitsEachChangeOnce(Object value) {
    world.spawnMany(200, List.of(value));
    Class<?> type = value.getClass();
    Query<Row> dirty = world.query(QuerySpec.builder().write(type).changed(type).build());
    for (int frame = 0; frame < 70; frame++) {
      dirty.forEachWhile(row -> {
        row.set(value);
        return seen.add(row.entity()) && seen.size() % 3 != 0;
      });
    }
    assertThat(seen).isEqualTo(visit(world.query(QuerySpec.builder().build())));
  }

  @Test
  void aBudgetedLoopStarvesNoRowWhileAllKeepChanging() {
    world.spawnMany(200, List.of(at(0)));
    Query<Row> moved = world.query(QuerySpec.builder().changed(Position.class).build());
    for (int frame = 0; frame < 100; frame++) {
      world.query(PositionMut.class).forEach(position -> position.x(1));
      takeSome(4, moved);
    }
    assertThat(seen.subList(0, 200)).doesNotHaveDuplicates().isEqualTo(seen.subList(200, 400));
  }

  @Test
  void chunksAndPairsThatThrowLeaveTheRest() {
    world.spawnMany(100, List.of(Health.class));
    List<Long> all = visit(world.query(HURT));
    Query<Row> byChunk = world.query(HURT);
    assertThatThrownBy(() ->
            byChunk.forEachChunk(chunk -> {
              assertThat(seen).isEmpty();
              Stream.iterate(0, row -> row + 1)
                  .limit(chunk.size())
                  .forEach(row -> seen.add(chunk.entity(row)));
            }))
        .isInstanceOf(AssertionError.class);
    assertThat(visit(byChunk)).isNotEmpty().isEqualTo(all.subList(seen.size(), 100));

    Query<Row> byPair = world.query(HURT);
    assertThatThrownBy(() ->
            byPair.forEachPair((first, _) -> assertThat(first.entity()).isEqualTo(all.get(0))))
        .isInstanceOf(AssertionError.class);
    assertThat(visit(byPair)).isEqualTo(all.subList(1, 100));
  }

  @Test
  void aSystemsQueryKeepsWhatItsLoopsDidNotReach() {
    world.spawnMany(5, List.of(Health.class));
    List<Consumer<Query<Row>>> runs =
        new ArrayList<>(
            List.of(
                _ -> {},
                query -> takeSome(2, query),
                query -> assertThat(List.of(query.count(), query.count())).containsOnly(3),
                query -> assertThat(query.count()).isZero()));
    SystemSpec system =
        SystemSpec.builder("budgeted")
            .query(HURT)
            .once(context -> runs.removeFirst().accept(context.query(HURT)));
    try (Schedule schedule = Schedule.builder(world).add(system).build()) {
      while (!runs.isEmpty()) {
        schedule.tick(1);
      }
    }
    assertThat(seen).hasSize(2);
  }

  @Test
  void aWholeQueryCallTakesWhatWaitedAndLeavesWhatIsDisabled() {
    world.spawnMany(5, List.of(Health.class));
    long disabled = world.spawn(Health.class);
    world.disable(disabled);
    Query<Row> born = world.query(BORN);
    takeSome(2, born);
    assertThat(world.despawnAll(born)).isEqualTo(3);
    world.enable(disabled);
    assertThat(world.addToAll(born, new Frozen())).isOne();
    assertThat(visit(born)).isEmpty();
  }

  @Test
  void aChangeWaitsForItsEntityToBecomeANestingArchetype() {
    long entity = world.spawn(Health.class);
    Query<Row> born =
        world.query(QuerySpec.builder().overNested(Body.class).added(Health.class).build());
    assertThat(visit(born)).isEmpty();
    world.add(entity, new Unit(body(1), new Health(1), Optional.empty()));
    assertThat(visit(born)).containsExactly(entity);
    world.add(entity, new Unit(body(2), new Health(2), Optional.empty()));
    assertThat(visit(born)).isEmpty();
  }

  @Test
  void filtersThatAreCombinedWaitTogether() {
    long entity = world.spawn(Health.class, Frozen.class);
    Query<Row> both =
        world.query(QuerySpec.builder().changed(Health.class).removed(Frozen.class).build());
    assertThat(visit(both)).isEmpty();
    world.disable(entity);
    world.remove(entity, Frozen.class);
    assertThat(visit(both)).isEmpty();
    world.enable(entity);
    world.set(entity, new Health(1));
    assertThat(visit(both)).containsExactly(entity);
    world.set(entity, new Health(2));
    assertThat(visit(both)).isEmpty();
  }

  @Test
  void aRestoreReportsOnlyWhatItRolledBackAndOnlyAsChanged() {
    List<Long> all =
        Stream.generate(() -> world.spawn(Health.class, Frozen.class)).limit(4).toList();
    List<Query<Row>> queries = Stream.of(BORN, HURT, THAWED).map(world::query).toList();
    queries.forEach(Samples::visit);
    try (Snapshot snapshot = Snapshot.of(world)) {
      world.set(all.get(1), new Health(1));
      world.despawn(all.get(2));
      world.remove(all.get(3), Frozen.class);
      snapshot.restore(world);
      snapshot.restore(world);
    }
    assertThat(queries.stream().map(Samples::visit))
        .containsExactly(List.of(), all.subList(1, 3), List.of());
  }

  @Test
  void aSetUpThatWasRolledBackRunsAgain() {
    long entity = world.spawn(Health.class);
    try (Snapshot start = Snapshot.of(world);
        Schedule schedule = recording(world, BORN)) {
      schedule.tick(1);
      start.restore(world);
      schedule.tick(1);
    }
    assertThat(seen).containsExactly(entity, entity);
  }

  @Test
  void anotherWorldSeesAsAddedOnlyWhatNobodyHadSeen() {
    world.spawn(Health.class);
    try (World other = World.create();
        Schedule original = recording(world, BORN);
        Schedule twin = recording(other, BORN)) {
      Query<Row> stranger =
          other.query(QuerySpec.builder().added(Health.class).without(Frozen.class).build());
      original.tick(1);
      long late = world.spawn(Health.class);
      try (Snapshot snapshot = Snapshot.of(world)) {
        snapshot.restore(other);
      }
      seen.clear();
      twin.tick(1);
      assertThat(List.of(seen, visit(stranger))).containsOnly(List.of(late));
      assertThat(visit(other.query(BORN))).as("a new query").hasSize(2);
    }
  }

  @Test
  void neitherTheWorldNorASnapshotKeepsADroppedQuery() {
    world.remove(world.spawn(Frozen.class), Frozen.class);
    Query<Row> query = world.query(THAWED);
    assertThat(visit(query)).isEmpty();
    WeakReference<Object> reader =
        new WeakReference<>(((CachedQuery<Row>) query).plan().removalReaders().getFirst());
    try (Snapshot snapshot = Snapshot.of(world)) {
      query = null;
      System.gc();
      assertThat(reader.get()).isNull();
      snapshot.restore(world);
    }
  }

  private void takeSome(int budget, Query<Row> query) {
    int limit = seen.size() + budget;
    query.forEachWhile(row -> seen.add(row.entity()) && seen.size() < limit);
  }

  private Schedule recording(World of, QuerySpec spec) {
    SystemSpec system = SystemSpec.builder("record").each(spec, (row, _) -> seen.add(row.entity()));
    return Schedule.builder(of).add(system).build();
  }
}
