package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Mover;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.query.Rows;
import dev.gatun.world.World;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class QueryTest {
  private static final ComponentType<Velocity> VELOCITY = ComponentType.of(Velocity.class);

  @AutoClose private final World world = World.create();

  @Test
  void aRecordOfViewsNamesTheResults() {
    long plain = world.spawn(at(1));
    long full = world.spawn(at(2), new Health(5), new Burning(1));
    world.spawn(at(3), new Frozen());
    Query<Mover> movers = world.query(Mover.class);
    long late = world.spawn(at(4), new Burning(2));

    List<String> seen = new ArrayList<>();
    movers.forEach(mover -> {
      mover.burning().ifPresent(burning -> burning.heat(10));
      seen.add(
          mover.entity().id()
              + " "
              + mover.position().x()
              + " "
              + mover.health().map(HealthRef::points).orElse(-1));
    });
    assertThat(seen).containsExactly(plain + " 1.0 -1", late + " 4.0 -1", full + " 2.0 5");
    assertThat(world.get(late, Burning.class).heat()).isEqualTo(10);
  }

  @Test
  void disabledEntitiesAndPrefabsAreSkippedUnlessNamed() {
    long active = world.spawn(at(1));
    long disabled = world.spawn(at(2), new Disabled());
    world.spawn(at(3), new Prefab());
    assertThat(visit(world.query(PositionRef.class))).containsExactly(active);
    assertThat(visit(world.query(QuerySpec.builder().with(Disabled.class).build())))
        .containsExactly(disabled);
    assertThat(visit(world.query(QuerySpec.builder().including(Disabled.class).build())))
        .containsExactly(active, disabled);
  }

  @Test
  void findsSingleMatchesAndExplainsOthers() {
    Query<Mover> movers = world.query(Mover.class);
    assertRefused(WorldError.NOT_SINGLE, movers::single).hasMessageContaining("0 matches");
    long mover = world.spawn(at(1));
    long other = world.spawn(new Frozen(), new Disabled());

    assertThat(movers.single().entity().id()).isEqualTo(mover);
    assertThat(movers.get(mover).position().x()).isEqualTo(1);
    assertThat(movers.find(other)).isEmpty();
    assertThat(movers.explain(other))
        .isEqualTo(
            "The query skips entity 1v1: it has no Position; it has Frozen, which is excluded; it has Disabled, which is skipped unless a term names it.");
    assertRefused(WorldError.MISSING_COMPONENT, () -> movers.get(other))
        .hasMessageContaining("no Position");
  }

  @Test
  void pairsAndNestedLoopsHaveViewsOfTheirOwn() {
    world.spawnMany(150, List.of(at(0)), (i, row) -> row.set(at(i)));
    Query<PositionRef> query = world.query(PositionRef.class);
    Set<List<Float>> pairs = new HashSet<>();
    query.forEachPair(
        (a, b) -> assertThat(a.x() < b.x() && pairs.add(List.of(a.x(), b.x()))).isTrue());
    assertThat(pairs).hasSize(150 * 149 / 2);

    Set<List<Float>> all = new HashSet<>();
    query.forEach(a -> query.forEach(b -> all.add(List.of(a.x(), b.x()))));
    assertThat(all).hasSize(150 * 150);
  }

  @Test
  void structuralChangeIsRefusedOnlyWhileALoopIsOpen() {
    world.spawnMany(3, List.of(at(0)));
    Query<PositionRef> query = world.query(PositionRef.class);
    assertRefused(WorldError.CHANGE_DURING_ITERATION, () -> query.forEach(p -> world.spawn()));
    assertThat(query.forEachWhile(p -> false)).isFalse();
    PositionRef kept;
    try (Rows<PositionRef> rows = query.rows()) {
      assertThat(rows.next()).isTrue();
      kept = rows.get();
      world.set(rows.entity(), at(1));
      assertRefused(WorldError.CHANGE_DURING_ITERATION, () -> world.despawn(rows.entity()));
    }
    assertRefused(WorldError.STALE_VIEW, kept::x);
    assertThat(world.despawnAll(query)).isEqualTo(3);
  }

  @Test
  void accessIsEnforced() {
    world.spawn(at(1), new Velocity((byte) 0, 0));
    Query<Row> query =
        world.query(QuerySpec.builder().read(Position.class).optionalRead(Health.class).build());
    assertRefused(WorldError.UNDECLARED_ACCESS, () -> query.forEach(row -> row.set(at(2))));
    assertRefused(
        WorldError.UNDECLARED_ACCESS, () -> query.forEach(row -> row.view(PositionMut.class)));
    assertRefused(
        WorldError.UNDECLARED_ACCESS, () -> query.forEach(row -> row.get(Velocity.class)));
    assertRefused(
        WorldError.MISSING_COMPONENT, () -> query.forEach(row -> row.view(HealthRef.class)));
    assertRefused(
        WorldError.BAD_QUERY,
        () -> QuerySpec.builder().read(Position.class).without(Position.class).build());
    List<Boolean> readOnly = new ArrayList<>();
    query.forEachChunk(chunk ->
        readOnly.add(
            chunk.columns(PositionColumns.class).x().isReadOnly()
                && chunk.entities().isReadOnly()));
    assertThat(readOnly).containsExactly(true);
  }

  @Test
  void chunksLocateFieldsInColumnsAndSlabs() {
    world.spawnMany(
        3000, List.of(Velocity.class), (i, row) -> row.view(VelocityMut.class).speed(i));
    List<Double> speeds = new ArrayList<>();
    world
        .query(VelocityRef.class)
        .forEachChunk(chunk -> {
          for (int row = 0; row < chunk.size(); row++) {
            long step = (long) row * chunk.stride(VELOCITY, 1);
            double speed =
                chunk
                    .column(VELOCITY, "speed")
                    .get(ValueLayout.JAVA_DOUBLE, chunk.offset(VELOCITY, 1) + step);
            assertThat(
                    chunk
                        .slab()
                        .memory()
                        .get(ValueLayout.JAVA_DOUBLE, chunk.slabOffset(VELOCITY, 1) + step))
                .isEqualTo(speed);
            speeds.add(speed);
          }
        });
    assertThat(speeds).isEqualTo(IntStream.range(0, 3000).asDoubleStream().boxed().toList());
    assertRefused(
        ComponentError.WRONG_STORAGE,
        () -> world.query(BurningRef.class).forEachChunk(chunk -> {}));
    assertRefused(ComponentError.WRONG_STORAGE, () -> world.query(NotesRef.class).lease(() -> {}));
  }

  @Test
  void changeFiltersAreExactWhenTrackedAndByChunkOtherwise() {
    world.spawnMany(20_000, List.of(at(0), Health.class));
    Query<Row> moved = world.query(QuerySpec.builder().changed(Position.class).build());
    Query<Row> hurt =
        world.query(QuerySpec.builder().changed(Health.class).write(Health.class).build());
    long first = visit(moved).getFirst();
    assertThat(visit(hurt)).hasSize(20_000);
    assertThat(visit(moved)).isEmpty();

    world.view(first, PositionMut.class).x(1);
    world
        .query(HealthMut.class)
        .forEachWhile(health -> {
          health.points(1);
          return false;
        });
    assertThat(hurt.count()).isEqualTo(1);
    assertThat(visit(moved)).contains(first).hasSizeLessThan(100);
    hurt.forEach(row -> row.set(new Health(2)));
    assertThat(world.get(first, Health.class).points()).isEqualTo(2);
    assertThat(visit(hurt)).as("a reader's own writes").isEmpty();

    world.query(HealthMut.class).forEachChunk(chunk -> {});
    assertThat(hurt.count()).as("columns that were handed out").isEqualTo(20_000);
  }

  @Test
  void aReaderInsideALoopStillSeesLaterWrites() {
    world.spawnMany(2, List.of(Health.class));
    Query<Row> hurt = world.query(QuerySpec.builder().changed(Health.class).build());
    world
        .query(HealthMut.class)
        .forEach(health -> {
          visit(hurt);
          health.points(1);
        });
    assertThat(visit(hurt)).hasSize(1);
  }

  @Test
  void aSteadyIterationAllocatesNothing() {
    world.spawnMany(30_000, List.of(at(0), new Burning(0)));
    world.spawnMany(30_000, List.of(at(0), Health.class));
    Query<Mover> movers = world.query(Mover.class);
    Query<PositionMut> positions = world.query(PositionMut.class);
    Runnable pass =
        () -> {
          movers.forEach(mover -> mover.position().x(1));
          positions.forEachChunk(chunk ->
              chunk.columns(PositionColumns.Mut.class).x().set(ValueLayout.JAVA_FLOAT, 0, 1));
        };
    var threads =
        (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 10; i++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      pass.run();
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
  }
}
