package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Health;
import dev.gatun.error.WorldError;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.query.Rows;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A view that is kept from any call of a loop throws in all later calls and loops. */
class LoopViewsTest {
  /** Enough for a loop to reuse its views, were its action taken to keep none. */
  private static final int ROWS = 1500;

  private static final int LOOPS = 6;

  @QueryRow
  record Casualty(EntityRef entity, HealthMut health, Optional<BurningRef> burning) {}

  /** Keeps a use of the view of a seeded few calls, and tries the latest in some that follow. */
  static final class Shelf {
    private final SplittableRandom random = new SplittableRandom(7);
    private Runnable kept = () -> {};
    private int keptCount;
    private int refusals;

    void visit(Runnable use) {
      use.run();
      if (keptCount > 0 && (refusals < 8 * keptCount || random.nextInt(100) == 0)) {
        assertRefused(WorldError.STALE_VIEW, kept);
        refusals++;
      } else if (keptCount == 0 || random.nextInt(300) == 0) {
        kept = use;
        keptCount++;
      }
    }
  }

  @AutoClose private final World world = World.create();
  private final Query<HealthRef> healths = world.query(HealthRef.class);
  private final Query<Casualty> casualties = world.query(Casualty.class);
  private final Query<Row> built = world.query(QuerySpec.builder().read(Health.class).build());
  private final Query<PositionRef> few = world.query(PositionRef.class);

  @BeforeEach
  void spawn() {
    world.spawnMany(ROWS, List.of(new Health(1), new Burning(2)));
    world.spawnMany(50, List.of(at(3)));
  }

  @Test
  void whateverPartOfARowIsKeptThrows() {
    assertStale(shelf -> healths.forEach(health -> shelf.visit(health::points)));
    assertStale(shelf -> casualties.forEach(row -> shelf.visit(() -> row.health().points())));
    assertStale(shelf -> casualties.forEach(row -> shelf.visit(row.health()::points)));
    assertStale(shelf -> casualties.forEach(row -> shelf.visit(row.entity()::id)));
    assertStale(shelf ->
        casualties.forEach(row -> row.burning().ifPresent(fire -> shelf.visit(fire::heat))));
    assertStale(shelf -> built.forEach(row -> shelf.visit(row::entity)));
    assertStale(shelf -> built.forEach(row -> shelf.visit(row.view(HealthRef.class)::points)));
  }

  @Test
  void whatIsKeptFromAnyKindOfLoopThrows() {
    assertStale(shelf ->
        healths.forEachWhile(health -> {
          shelf.visit(health::points);
          return true;
        }));
    assertStale(shelf -> few.forEachPair((first, _) -> shelf.visit(first::x)));
    assertStale(shelf -> few.forEachPair((_, second) -> shelf.visit(second::x)));
    assertStale(shelf -> built.forEachChunk(chunk -> shelf.visit(chunk::size)));
    assertStale(shelf ->
        world.spawnMany(ROWS, List.of(Health.class), (_, row) -> shelf.visit(row::entity)));
  }

  @Test
  void anActionIsJudgedAgainWhenItHandsViewsToOtherCode() {
    int[] total = {0};
    Relay.forEach(healths, health -> total[0] += health.points());
    assertThat(total[0]).isEqualTo(ROWS);
    assertStale(shelf -> Relay.forEach(healths, health -> shelf.visit(health::points)));
  }

  @Test
  void aViewOfASteppedLoopFollowsNoLaterOne() {
    assertStale(shelf -> visitFirst(healths, shelf));
  }

  @Test
  void norDoesOneThatASystemStores() {
    Shelf shelf = new Shelf();
    SystemSpec keeper =
        SystemSpec.builder("keeper")
            .query(HealthRef.class)
            .once(context -> visitFirst(context.query(HealthRef.class), shelf));
    try (Schedule schedule = Schedule.builder(world).add(keeper).build()) {
      for (int tick = 0; tick <= LOOPS; tick++) {
        schedule.tick(1);
      }
    }
    assertThat(shelf.refusals).isEqualTo(LOOPS);
  }

  @Test
  void anActionThatKeepsOnlyValuesAllocatesNothing() {
    long[] best = {0};
    List<Long> weak = new ArrayList<>();
    Consumer<Casualty> action =
        row -> {
          best[0] = Math.max(best[0], row.entity().id());
          if (row.health().points() < 0) {
            weak.add(row.entity().id());
          }
        };
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int loop = 0; loop < LOOPS; loop++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      casualties.forEach(action);
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
    assertThat(weak).isEmpty();
  }

  private static void visitFirst(Query<HealthRef> query, Shelf shelf) {
    try (Rows<HealthRef> rows = query.rows()) {
      assertThat(rows.next()).isTrue();
      shelf.visit(rows.get()::points);
    }
  }

  private static void assertStale(Consumer<Shelf> loop) {
    // The first round uses up the rows that get new views whatever the action does.
    for (int round = 0; round < 2; round++) {
      Shelf shelf = new Shelf();
      for (int i = 0; i < LOOPS; i++) {
        loop.accept(shelf);
      }
      assertThat(shelf.refusals).isGreaterThanOrEqualTo(LOOPS - 1);
    }
  }
}
