package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.core.Samples.Health;
import dev.gatun.error.WorldError;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An action gets new views however one may leave it, and reused ones where none can. */
class EscapingViewsTest {
  /** Well past the rows that get new views whatever the action does. */
  private static final int ROWS = 1500;

  @QueryRow
  record Convalescent(HealthRef health) implements Supplier<HealthRef> {
    @Override
    public HealthRef get() {
      return health;
    }
  }

  sealed interface Cure {
    int dose(HealthRef health);
  }

  record Rest() implements Cure {
    @Override
    public int dose(HealthRef health) {
      return health.points();
    }
  }

  static final class Found extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient HealthRef health;

    Found(HealthRef health) {
      this.health = health;
    }
  }

  /** Static, so that the lambdas that fill it capture nothing and all look alike. */
  private static final List<Object> KEPT = new ArrayList<>();

  @AutoClose private final World world = World.create();
  private final Query<HealthRef> healths = world.query(HealthRef.class);

  @BeforeEach
  void spawn() {
    KEPT.clear();
    world.spawnMany(ROWS, List.of(Health.class), (i, row) -> row.set(new Health(i)));
  }

  @Test
  void throughCodeThatCannotBeFound() {
    assertAllNew(() -> new Relay<HealthRef>(health -> KEPT.add(health)).run(healths));
    assertAllNew(() -> healths.forEach(new Relay<HealthRef>(health -> KEPT.add(health))));
    Consumer<HealthRef> idle = _ -> {};
    assertAllNew(() -> healths.forEach(idle.andThen(KEPT::add)));
    assertAllNew(() -> healths.forEachWhile(Predicate.not(health -> !KEPT.add(health))));
  }

  @Test
  void fromALambdaThatIsNotTheOneAtTheCall() {
    assertAllNew(() -> forEachOrIdle(health -> KEPT.add(health)));
    Relay<HealthRef> relay = new Relay<>(health -> KEPT.add(health));
    assertAllNew(() -> relay.runBefore(healths, _ -> {}));
  }

  @Test
  void intoTheJdk() {
    Map<HealthRef, Integer> scores = new HashMap<>();
    healths.forEach(health -> scores.put(health, 1));
    assertThat(scores).hasSize(ROWS);

    Stream.Builder<Object> builder = Stream.builder();
    healths.forEach(builder);
    assertAllNew(() -> builder.build().forEach(KEPT::add));

    List<CompletableFuture<HealthRef>> futures =
        Stream.generate(CompletableFuture<HealthRef>::new).limit(ROWS).toList();
    healths.forEach(health -> futures.get(health.points()).complete(health));
    assertAllNew(() -> futures.forEach(future -> KEPT.add(future.join())));
  }

  @Test
  void throughAnOptional() {
    Relay<HealthRef> relay = new Relay<>(health -> KEPT.add(health));
    assertAllNew(
        () -> healths.forEach(health -> Optional.ofNullable(health).ifPresent(relay.action())));
    assertAllNew(
        () -> healths.forEach(health -> Optional.of(health).stream().forEach(relay.action())));
    assertAllNew(() ->
        healths.forEach(health -> KEPT.add(Optional.empty().or(() -> Optional.of(health)).get())));
  }

  @Test
  void inALambdaThatTheEngineStores() {
    List<SystemSpec> systems = new ArrayList<>();
    healths.forEach(health -> systems.add(SystemSpec.exclusive("keep", _ -> KEPT.add(health))));
    SystemSpec last = systems.removeLast().named("last");
    try (Schedule schedule = Schedule.builder(world).add(last, systems.getLast()).build()) {
      schedule.tick(1);
    }
    assertThat(KEPT).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void inALazyStream() {
    List<IntStream> later = new ArrayList<>();
    healths.forEach(health -> later.add(IntStream.of(1).map(i -> i * health.points())));
    healths.forEach(
        _ -> assertRefused(WorldError.STALE_VIEW, () -> KEPT.add(later.removeFirst().sum())));
  }

  @Test
  void asAResource() {
    healths.forEach(health -> world.setResource(HealthRef.class, health));
    HealthRef last = world.resource(HealthRef.class);
    healths.forEach(_ -> assertRefused(WorldError.STALE_VIEW, last::points));
  }

  @Test
  void asAnInterfaceOfItsRecord() {
    Consumer<Supplier<HealthRef>> keep = row -> KEPT.add(row);
    assertAllNew(() -> world.query(Convalescent.class).forEach(keep));
  }

  @Test
  void inAnException() {
    HealthRef found = find(ROWS - 1);
    healths.forEach(_ -> assertRefused(WorldError.STALE_VIEW, found::points));
  }

  @Test
  void valuesFromTheEngineAreNoViews() {
    long entity = world.spawn(new Health(1));
    world.setResource(Cure.class, new Rest());
    Query<Row> rows = world.query(QuerySpec.builder().read(Health.class).build());
    assertReuses(() ->
        rows.forEach(row -> {
          if (row.entity() == 0) {
            world.commands().spawn(row.get(Health.class));
            KEPT.add(world.find(entity, Health.class));
            KEPT.add(world.resource(Cure.class));
          }
        }));
  }

  @Test
  void usualCallsKeepNoView() {
    Cure[] cures = {new Rest()};
    List<Integer> doses = new ArrayList<>();
    AtomicInteger most = new AtomicInteger();
    assertReuses(() ->
        healths.forEach(health -> {
          if (cures[0].dose(requireNonNull(health)) < 0) {
            doses.removeIf(dose -> dose > health.points());
            doses.add(doses.stream().mapToInt(dose -> dose * health.points()).sum());
            KEPT.add("%s of %s".formatted(health, Objects.hashCode(health)));
            KEPT.add(health.get());
            KEPT.add(doses.stream().collect(partitioningBy(dose -> dose > health.points())));
            most.updateAndGet(known -> Math.max(known, health.points()));
            IO.println(health);
            throw new AssertionError(health);
          }
        }));
  }

  private void forEachOrIdle(@Nullable Consumer<HealthRef> action) {
    if (action == null) {
      action = _ -> {};
    }
    healths.forEach(action);
  }

  private HealthRef find(int points) {
    try {
      healths.forEach(health -> {
        if (health.points() == points) {
          throw new Found(health);
        }
      });
    } catch (Found found) {
      return found.health;
    }
    throw new AssertionError("No row has " + points);
  }

  private static void assertAllNew(Runnable loop) {
    KEPT.clear();
    loop.run();
    assertThat(Set.copyOf(KEPT).size()).isEqualTo(ROWS);
  }

  private static void assertReuses(Runnable loop) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    loop.run();
    long before = threads.getCurrentThreadAllocatedBytes();
    loop.run();
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(ROWS);
  }
}
