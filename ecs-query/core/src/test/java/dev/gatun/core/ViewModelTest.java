package dev.gatun.core;

import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Keeps views of every origin across random calls. Each use is right or throws, and no write
 * escapes a snapshot, a lease or a change filter.
 */
class ViewModelTest {
  private static final int STEPS = 400;

  /** An entity has the same number in its {@code Health} and its {@code Burning}. */
  private record Kept(long entity, IntSupplier reader, @Nullable IntConsumer writer) {}

  @AutoClose private final World world = World.create();
  @AutoClose private final Schedule schedule = Schedule.builder(world).threads(1).build();
  @AutoClose private final Snapshot snapshot = Snapshot.of(world);
  private final Query<?> changes = world.query(QuerySpec.builder().changed(Health.class).build());
  private final Map<Long, Integer> model = new TreeMap<>();
  private final Set<Long> unseen = new HashSet<>();
  private final List<Kept> kept = new ArrayList<>();
  private Map<Long, Integer> captured = Map.of();
  private boolean leased;
  private int answered;
  private int refused;

  static LongStream seeds() {
    return LongStream.range(0, 12);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aViewIsRightOrThrows(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int step = 0; step < STEPS; step++) {
      if (model.size() < 3) {
        spawn(random.nextInt());
      }
      long entity = List.copyOf(model.keySet()).get(random.nextInt(model.size()));
      if (random.nextBoolean()) {
        Kept view = open(random.nextInt(7), entity);
        assertThat(view.reader().getAsInt()).isEqualTo(model.get(entity));
        kept.add(view);
      } else {
        act(random.nextInt(12), entity, random.nextInt());
      }
      kept.subList(Math.max(0, kept.size() - 8), kept.size())
          .forEach(view -> use(view, random.nextInt()));
      model.forEach(
          (id, value) -> assertThat(world.get(id, Health.class).points()).isEqualTo(value));
    }
    assertThat(List.of(answered, refused)).allMatch(count -> count > STEPS / 4);
  }

  private Kept open(int origin, long entity) {
    return switch (origin) {
      case 0 -> new Kept(entity, world.view(entity, HealthRef.class)::points, null);
      case 1 -> writing(entity, world.view(entity, HealthMut.class));
      case 2 -> writing(entity, world.query(HealthMut.class).get(entity));
      case 3 -> writing(entity, world.lookup(HealthLookup.Mut.class).view(entity));
      case 4 -> {
        HealthLookup.Mut lookup = world.lookup(HealthLookup.Mut.class);
        lookup.moveTo(entity);
        yield writing(entity, lookup);
      }
      case 5 -> new Kept(entity, world.query(BurningRef.class).get(entity)::heat, null);
      default -> new Kept(entity, world.lookup(BurningLookup.class).view(entity)::heat, null);
    };
  }

  private static Kept writing(long entity, HealthMut view) {
    return new Kept(entity, view::points, view::points);
  }

  private void act(int action, long entity, int value) {
    switch (action) {
      case 0, 1 -> spawn(value);
      case 2 -> {
        world.despawn(entity);
        model.remove(entity);
      }
      case 3 -> world.add(entity, new Frozen());
      case 4 -> world.removeFromAll(world.query(HealthRef.class), Frozen.class);
      case 5 -> {
        world.commands().remove(entity, Burning.class);
        world.commands().add(entity, new Burning(world.get(entity, Health.class).points()));
        world.flush();
      }
      case 6 -> {
        snapshot.capture(world);
        captured = Map.copyOf(model);
      }
      case 7 -> {
        snapshot.restore(world);
        model.clear();
        model.putAll(captured);
        unseen.clear();
      }
      case 8 -> {
        unseen.retainAll(model.keySet());
        assertThat(visit(changes)).containsAll(unseen);
        unseen.clear();
      }
      case 9 -> {
        var _ = world.query(HealthRef.class).lease(() -> leased = false);
        leased = true;
      }
      case 10 -> world.memory().trim();
      default -> schedule.tick(1);
    }
  }

  private void spawn(int value) {
    model.put(world.spawn(new Health(value), new Burning(value)), value);
  }

  private void use(Kept view, int value) {
    try {
      assertThat(view.reader().getAsInt()).isEqualTo(model.get(view.entity()));
      IntConsumer writer = view.writer();
      if (writer != null) {
        writer.accept(value);
        assertThat(leased).isFalse();
        world.set(view.entity(), new Burning(value));
        model.put(view.entity(), value);
        unseen.add(view.entity());
      }
      answered++;
    } catch (GatunException e) {
      assertThat(e.code()).isEqualTo(WorldError.STALE_VIEW);
      refused++;
    }
  }
}
