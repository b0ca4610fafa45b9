package dev.gatun.core;

import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.query.Rows;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

/**
 * Replays random operations on a world and on {@link MapModel}, and compares all that can be seen.
 */
class WorldModelTest {
  private static final List<Class<?>> TYPES =
      List.of(
          Position.class,
          Velocity.class,
          Health.class,
          Frozen.class,
          Burning.class,
          Aim.class,
          Notes.class,
          Label.class,
          Disabled.class);

  /** The places of the added and changed filters on tracked types, which are run more often. */
  private static final List<Integer> EXACT =
      Stream.of(Health.class, Aim.class)
          .flatMap(type -> Stream.of(3 * TYPES.indexOf(type), 3 * TYPES.indexOf(type) + 1))
          .toList();

  @Property(seed = "2026", tries = 40)
  void theWorldAgreesWithAMap(@ForAll long seed) {
    assertThat(replay(seed, false))
        .as("deferred changes give the same state as direct ones")
        .isEqualTo(replay(seed, true));
  }

  private static long replay(long seed, boolean deferred) {
    try (World world = World.create();
        Snapshot first = Snapshot.of(world);
        Snapshot second = Snapshot.of(world)) {
      Replay replay = new Replay(world, new Random(seed), deferred, first, second);
      for (int step = 0; step < 350; step++) {
        replay.step();
      }
      replay.compareValues();
      return world.stateHash();
    }
  }

  private static final class Replay {
    private final World world;
    private final Random random;
    private final boolean deferred;
    private final MapModel model = new MapModel();
    private final List<Long> known = new ArrayList<>(List.of(Entities.NONE));
    private final List<String> heard = new ArrayList<>();
    private final List<Query<Row>> cached = new ArrayList<>();
    private final List<Query<Row>> watching = new ArrayList<>();
    private final Snapshot[] snapshots;
    private final @Nullable MapModel[] captured = new MapModel[2];

    Replay(World world, Random random, boolean deferred, Snapshot... snapshots) {
      this.snapshots = snapshots;
      this.world = world;
      this.random = random;
      this.deferred = deferred;
      for (Class<?> type : TYPES) {
        world.observe(type).onAdd((entity, value) -> heard.add("add " + entity + " " + value));
        world.observe(type).onSet((entity, value) -> heard.add("set " + entity + " " + value));
        world
            .observe(type)
            .onRemove((entity, value) -> heard.add("remove " + entity + " " + value));
        for (QuerySpec.Kind kind :
            List.of(QuerySpec.Kind.ADDED, QuerySpec.Kind.CHANGED, QuerySpec.Kind.REMOVED)) {
          model.watches.add(new MapModel.Watch(kind, type));
          watching.add(world.query(randomTerms(type).term(kind, ComponentType.of(type)).build()));
        }
        cached.add(world.query(randomTerms(null).build()));
      }
    }

    void step() {
      switch (random.nextInt(17)) {
        case 0, 1 -> spawn();
        case 2 -> spawnMany();
        case 3, 4, 5 -> editSeveral();
        case 6 -> editAll(pick(cached));
        case 7 -> writeThroughViews(pick(TYPES));
        case 8 -> compareQuery(pick(cached));
        case 9 -> captureOrRestore(random.nextInt(snapshots.length));
        case 10, 11, 12 -> compareWatch(pick(EXACT));
        default -> compareWatch(random.nextInt(watching.size()));
      }
      assertThat(heard.stream().sorted().toList())
          .isEqualTo(model.heard.stream().sorted().toList());
      heard.clear();
      model.heard.clear();
      assertThat(world.entityCount()).isEqualTo(model.entities.size());
    }

    void compareValues() {
      for (long entity : known) {
        assertThat(world.isAlive(entity)).isEqualTo(model.entities.containsKey(entity));
        if (world.isAlive(entity)) {
          assertThat(world.hierarchy().parentOf(entity))
              .isEqualTo(model.parents.getOrDefault(entity, Entities.NONE));
        }
        for (Class<?> type : TYPES) {
          assertThat(world.find(entity, type).orElse(null))
              .isEqualTo(model.entities.getOrDefault(entity, Map.of()).get(type));
        }
      }
    }

    private void spawn() {
      List<Object> values = randomValues();
      if (deferred) {
        world.commands().spawn(values.toArray());
        world.flush();
      } else {
        world.spawn(values.toArray());
      }
      visit(world.query(QuerySpec.builder().including(Disabled.class).build())).stream()
          .filter(entity -> !model.entities.containsKey(entity))
          .forEach(entity -> spawned(entity, values));
    }

    private void spawnMany() {
      List<Object> values = randomValues();
      world.spawnMany(random.nextInt(120), values, (i, row) -> spawned(row.entity(), values));
    }

    private void spawned(long entity, List<Object> values) {
      model.spawn(entity, values);
      known.add(entity);
    }

    private void editSeveral() {
      for (int i = random.nextInt(30); i >= 0; i--) {
        edit(pick(known), pick(TYPES));
        adopt(pick(known), pick(known));
      }
      world.flush();
    }

    private void adopt(long parent, long child) {
      if (model.canAdopt(parent, child)) {
        apply(
            child,
            () -> world.commands().setParent(child, parent),
            () -> world.hierarchy().setParent(child, parent));
        model.parents.put(child, parent);
      }
    }

    private void edit(long entity, Class<?> type) {
      Object value = randomValue(type);
      Commands commands = world.commands();
      int op = random.nextInt(4);
      if (op == 0) {
        apply(entity, () -> commands.despawn(entity), () -> world.despawn(entity));
        model.despawn(entity);
      } else if (op == 1) {
        apply(entity, () -> commands.remove(entity, type), () -> world.remove(entity, type));
        model.remove(entity, type);
      } else if (op == 2 && model.has(entity, type)) {
        apply(entity, () -> commands.set(entity, value), () -> world.set(entity, value));
        model.add(entity, value);
      } else {
        apply(entity, () -> commands.add(entity, value), () -> world.add(entity, value));
        model.add(entity, value);
      }
    }

    private void apply(long entity, Runnable command, Runnable direct) {
      if (deferred) {
        command.run();
      } else if (model.entities.containsKey(entity)) {
        direct.run();
      }
    }

    private void editAll(Query<Row> query) {
      List<Long> matches = model.matching(query.spec());
      Class<?> type = pick(TYPES);
      Object value = randomValue(type);
      int op = random.nextInt(5);
      int count =
          op == 0
              ? world.despawnAll(query)
              : op < 3 ? world.removeFromAll(query, type) : world.addToAll(query, value);
      assertThat(count).isEqualTo(matches.size());
      matches.forEach(
          op == 0
              ? model::despawn
              : op < 3 ? entity -> model.remove(entity, type) : entity -> model.add(entity, value));
    }

    private void writeThroughViews(Class<?> type) {
      world
          .query(QuerySpec.builder().write(type).build())
          .forEach(row -> {
            if (random.nextInt(10) == 0) {
              Object value = randomValue(type);
              row.set(value);
              model.write(row.entity(), value);
            }
          });
    }

    private void compareQuery(Query<Row> query) {
      List<Long> expected = model.matching(query.spec());
      assertThat(visit(query).stream().sorted().toList())
          .isEqualTo(expected.stream().sorted().toList());
      assertThat(query.count()).isEqualTo(expected.size());
      long any = pick(known);
      assertThat(query.contains(any)).isEqualTo(expected.contains(any));
      assertThat(query.explain(any).contains("visits")).isEqualTo(expected.contains(any));
      for (ComponentType<?> type :
          query.spec().types(QuerySpec.Kind.READ, QuerySpec.Kind.OPTIONAL_READ)) {
        query.forEach(row ->
            assertThat(row.has(type) ? row.get(type) : null)
                .isEqualTo(model.entities.get(row.entity()).get(type.valueClass())));
      }
    }

    private void compareWatch(int index) {
      MapModel.Watch watch = model.watches.get(index);
      Query<Row> query = watching.get(index);
      Set<Long> due = new HashSet<>(model.matching(query.spec()));
      Set<Long> possible = new HashSet<>(due);
      due.retainAll(watch.unseen());
      if (watch.kind() == QuerySpec.Kind.REMOVED || ComponentType.of(watch.type()).isTracked()) {
        possible.removeIf(entity -> !due.contains(entity) && !watch.allowed().contains(entity));
      }
      int count = query.count();
      assertThat(count).as("%s", query.spec()).isBetween(due.size(), possible.size());
      assertThat(due.stream().allMatch(query::contains)).isTrue();
      long any = pick(known);
      assertThat(query.explain(any).contains("visits")).isEqualTo(query.find(any).isPresent());

      int budget = random.nextBoolean() ? Integer.MAX_VALUE : 1 + random.nextInt(20);
      List<Long> seen = visitAtMost(budget, query);
      assertThat(Set.copyOf(seen)).hasSize(seen.size()).hasSize(Math.min(budget, count));
      assertThat(possible.containsAll(seen)).as("%s invents nothing", query.spec()).isTrue();
      seen.forEach(watch::see);
      seen.forEach(due::remove);
      assertThat(due.stream().allMatch(query::contains)).as("%s", query.spec()).isTrue();
      assertThat(query.count()).isEqualTo(count - seen.size());
    }

    /** Leaves the loop in one of the ways there are. A row that throws has not been visited. */
    private List<Long> visitAtMost(int budget, Query<Row> query) {
      List<Long> seen = new ArrayList<>();
      switch (random.nextInt(3)) {
        case 0 -> query.forEachWhile(row -> seen.add(row.entity()) && seen.size() < budget);
        case 1 -> {
          try (Rows<Row> rows = query.rows()) {
            while (rows.next() && seen.size() < budget) {
              seen.add(rows.entity());
            }
          }
        }
        default -> {
          var _ =
              catchThrowable(() ->
                  query.forEach(row -> {
                    Objects.checkIndex(seen.size(), budget);
                    seen.add(row.entity());
                  }));
        }
      }
      return seen;
    }

    private void captureOrRestore(int which) {
      MapModel then = captured[which];
      if (then == null || random.nextBoolean()) {
        snapshots[which].capture(world);
        captured[which] = model.copy();
      } else {
        snapshots[which].restore(world);
        model.restore(then);
      }
    }

    /** Returns some terms, of which none is on the type that is left out. */
    private QuerySpec.Builder randomTerms(@Nullable Class<?> leftOut) {
      List<Class<?>> types = new ArrayList<>(TYPES);
      types.remove(leftOut);
      Collections.shuffle(types, random);
      List<Consumer<QuerySpec.Builder>> terms =
          List.of(
              spec -> spec.read(types.get(0)),
              spec -> spec.with(types.get(1)),
              spec -> spec.without(types.get(2)),
              spec -> spec.optionalRead(types.get(3)),
              spec -> spec.anyOf(types.get(4), types.get(5)));
      QuerySpec.Builder builder = QuerySpec.builder();
      int chance = leftOut == null ? 2 : 1;
      terms.stream().filter(_ -> random.nextInt(5) < chance).forEach(term -> term.accept(builder));
      return builder;
    }

    private List<Object> randomValues() {
      return TYPES.stream().filter(type -> random.nextInt(4) == 0).map(this::randomValue).toList();
    }

    private Object randomValue(Class<?> type) {
      int n = random.nextInt(1000);
      return Stream.of(
              new Position(n, n + 1, n + 2),
              new Velocity((byte) n, n),
              new Health(n),
              new Frozen(),
              new Disabled(),
              new Burning(n),
              new Aim(pick(known)),
              new Notes(List.of("" + n)),
              new Label("x".repeat(n % 7)))
          .filter(type::isInstance)
          .findAny()
          .orElseThrow();
    }

    private <T> T pick(List<T> from) {
      return from.get(random.nextInt(from.size()));
    }
  }
}
