package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.eager;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.memory.Storage;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.query.Rows;
import dev.gatun.schedule.Fixtures.Asleep;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Link;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Once;
import dev.gatun.system.Previous;
import dev.gatun.system.SimdMode;
import dev.gatun.world.ResourceMut;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a system keeps from one row, chunk or run throws in the next, on every path. */
class KeptViewsTest {
  private static final int ROWS = 600;

  /** The first row that uses what an earlier one left. */
  private static final int LATE = 333;

  @Component(storage = Storage.HEAP)
  record Memo(String text) {}

  @Archetype(store = "Pegs")
  record Peg(Level level, Spot spot, Link link, Memo memo) {}

  record Best(@Nullable LevelRef view) {}

  /** Each system keeps at most one thing here, and the next call uses it. */
  static final class Shelf {
    final List<Runnable> uses = new ArrayList<>();
    final List<Object> views = new ArrayList<>();
    final Map<LevelRef, Integer> scores = new HashMap<>();
    final LevelRef[] last = new LevelRef[1];
    final AtomicReference<@Nullable LevelRef> latest = new AtomicReference<>();

    @SuppressWarnings("ThreadLocalUsage")
    final ThreadLocal<@Nullable LevelRef> own = new ThreadLocal<>();

    void useAll() {
      uses.forEach(Runnable::run);
    }

    long readFirst() {
      return views.isEmpty() ? 0 : ((LevelRef) views.getFirst()).value();
    }
  }

  static final class Keeping {
    @Each
    static void inAnArray(LevelMut level, Shelf shelf) {
      if (level.value() == LATE) {
        shelf.last[0] = level;
      } else if (shelf.last[0] != null) {
        level.value(shelf.last[0].value());
      }
    }

    @Each
    static void inAnAtomic(LevelMut level, Shelf shelf) {
      LevelRef before = shelf.latest.getAndSet(level);
      level.value(before == null ? 0 : before.value());
    }

    @Each
    static void inAThreadLocal(LevelMut level, Shelf shelf) {
      LevelRef before = shelf.own.get();
      shelf.own.set(level);
      level.value(before == null ? 0 : before.value());
    }

    @Each
    static void inALambda(LevelMut level, Shelf shelf) {
      shelf.useAll();
      shelf.uses.add(() -> level.value(-1));
    }

    @Each
    static void inAResource(LevelRef level, ResourceMut<Best> best) {
      LevelRef known = best.get().view();
      if (known == null || known.value() < level.value()) {
        best.set(new Best(level));
      }
    }

    @Each
    static void ofAnOptional(SpotRef spot, Optional<LevelRef> level, Shelf shelf) {
      var _ = shelf.readFirst();
      shelf.views.add(level.orElseThrow());
    }

    @Each
    static void ofAnArchetype(PegRef peg, Shelf shelf) {
      var _ = shelf.readFirst();
      shelf.views.add(peg.level());
    }

    @Each
    static void ofAnEnd(LinkRef link, @At("other") LevelRef end, Shelf shelf) {
      var _ = shelf.readFirst();
      shelf.views.add(end);
    }

    @Each
    static void asAKey(LevelMut level, Shelf shelf) {
      shelf.scores.forEach((before, _) -> level.value(before.value()));
      shelf.scores.put(level, 1);
    }

    @Once
    static void inALocalPastItsLoop(Query<LevelRef> levels) {
      LevelRef first;
      try (Rows<LevelRef> rows = levels.rows()) {
        assertThat(rows.next()).isTrue();
        first = rows.get();
      }
      try (Rows<LevelRef> rows = levels.rows()) {
        assertThat(rows.next()).isTrue();
        assertThat(first.value()).isNotNegative();
      }
    }

    @Once
    static void aPartFromAHelpersLoop(Query<PegRef> pegs) {
      Optional<LevelRef> first = firstLevel(pegs);
      pegs.forEach(_ -> assertThat(first.orElseThrow().value()).isNotNegative());
    }

    private static Optional<LevelRef> firstLevel(Query<PegRef> pegs) {
      try (Rows<PegRef> rows = pegs.rows()) {
        return rows.next() ? Optional.of(rows.get().level()) : Optional.empty();
      }
    }

    @EachChunk
    static void ofAChunk(Chunk chunk, LevelColumns levels, Shelf shelf) {
      shelf.useAll();
      shelf.uses.add(() -> assertThat(levels.value()).isNotNull());
    }

    @Once
    static void ofALookup(Query<LinkRef> links, LevelLookup levels, Shelf shelf) {
      var _ = shelf.readFirst();
      links.forEach(link -> shelf.views.add(levels.view(link.other())));
    }
  }

  static final class Lingering {
    @Each
    static void byAccessor(LinkRef link, SpotMut spot, LevelLookup levels) {
      if (spot.x() != LATE) {
        levels.moveTo(link.other());
      }
      spot.y((float) levels.value());
    }

    @Each
    static void byRecord(LinkRef link, SpotMut spot, LevelLookup levels) {
      if (spot.x() != LATE) {
        levels.moveTo(link.other());
      }
      spot.y((float) levels.get().value());
    }

    @Each
    static void inAHelper(LinkRef link, SpotMut spot, LevelLookup levels) {
      moveUnlessLate(link, spot, levels);
      spot.y((float) levels.value());
    }

    @Each
    static void writing(LinkRef link, SpotRef spot, LevelLookup.Mut levels) {
      if (spot.x() != LATE) {
        levels.moveTo(link.other());
      }
      levels.value(0);
    }

    @Each
    static void previous(LinkRef link, SpotRef spot, LevelMut own, @Previous LevelLookup levels) {
      if (spot.x() != LATE) {
        levels.moveTo(link.other());
      }
      own.value(levels.value());
    }

    @Each
    static void onTheHeap(LinkRef link, SpotMut spot, MemoLookup memos) {
      if (spot.x() != LATE) {
        memos.moveTo(link.other());
      }
      spot.y(memos.get().text().length());
    }

    @Each
    static void atAnEdge(LinkRef link, SpotRef spot, @At("other") LevelMut end, LinkLookup links) {
      if (spot.x() != LATE) {
        links.moveTo(link.other());
      }
      end.value(links.other());
    }

    @EachChunk
    static void inAChunk(Chunk chunk, SpotColumns spots, LevelLookup levels) {
      if (chunk.size() > 1) {
        levels.moveTo(chunk.entity(0));
      }
      assertThat(levels.value()).isNotNegative();
    }

    private static void moveUnlessLate(LinkRef link, SpotRef spot, LevelLookup levels) {
      if (spot.x() != LATE) {
        levels.moveTo(link.other());
      }
    }
  }

  static final class Sound {
    record Pair(LevelMut level, SpotRef spot) {
      void add() {
        level.value(level.value() + (long) spot.x());
      }
    }

    @Each
    static void holdsViewsForTheCall(LevelMut level, SpotRef spot) {
      new Pair(level, spot).add();
    }

    @Each
    static void keepsCopies(@EntityId long entity, LevelRef level, Shelf shelf) {
      shelf.views.add(level.get());
    }

    @Each
    static void keepsAViewAndNeverUsesIt(LevelMut level, SpotRef spot, Shelf shelf) {
      shelf.last[0] = level;
      level.value(level.value() + (long) spot.x());
    }
  }

  static final class Stepping {
    @Once
    static void closesTwice(Query<LevelRef> levels) {
      Rows<LevelRef> old = levels.rows();
      old.close();
      for (int loop = 0; loop < 8; loop++) {
        try (Rows<LevelRef> rows = levels.rows()) {
          old.close();
          assertThat(rows.next()).isTrue();
        }
      }
    }

    @Once
    static void nests(Query<PegMut> pegs, Query<LinkRef> links) {
      try (Rows<PegMut> outer = pegs.rows()) {
        while (outer.next()) {
          LevelMut level = outer.get().level();
          try (Rows<LinkRef> inner = links.rows()) {
            level.value(inner.next() ? inner.get().other() : 0);
          }
          level.value(level.value() + 1);
        }
      }
    }
  }

  static Stream<SystemDescriptor> faulty() {
    return Stream.concat(KeepingSystems.ALL.stream(), LingeringSystems.ALL.stream());
  }

  @ParameterizedTest
  @MethodSource("faulty")
  void whatAMethodKeptThrows(SystemDescriptor system) {
    for (SimdMode mode : List.of(SimdMode.OFF, SimdMode.FORCE)) {
      assertStale(world -> eager(world, 1).simd(mode).add(system));
      assertStale(world -> eager(world, 3).simd(mode).add(system));
    }
  }

  @Test
  void whatALambdaKeptThrows() {
    QuerySpec levels = QuerySpec.builder().read(Level.class).build();
    List<Row> rows = new ArrayList<>();
    List<LevelRef> views = new ArrayList<>();
    SystemSpec keepsRows =
        SystemSpec.builder("keepsRows")
            .each(
                levels,
                (row, _) -> {
                  rows.add(row);
                  assertThat(rows.getFirst().entity()).isEqualTo(row.entity());
                });
    SystemSpec keepsViews =
        SystemSpec.builder("keepsViews")
            .each(
                levels,
                (row, _) -> {
                  views.add(row.view(LevelRef.class));
                  assertThat(views.getFirst().value()).isZero();
                });
    Shelf shelf = new Shelf();
    SystemSpec keepsObjects =
        SystemSpec.builder("keepsObjects")
            .each(
                levels,
                (row, _) -> {
                  var _ = shelf.readFirst();
                  shelf.views.add(row.view(LevelRef.class));
                });
    SystemSpec lingers =
        SystemSpec.builder("lingers")
            .lookup(LevelLookup.class)
            .each(
                levels,
                (row, context) -> {
                  if (row.get(Level.class).value() != LATE) {
                    context.lookup(LevelLookup.class).moveTo(row.entity());
                  }
                  assertThat(context.lookup(LevelLookup.class).value()).isNotNegative();
                });
    for (SystemSpec system : List.of(keepsRows, keepsViews, keepsObjects, lingers)) {
      assertStale(world -> eager(world, 1).add(system));
    }
  }

  @Test
  void onlyASystemThatKeepsAViewGetsNewOnesAndItsResultsStayTheSame() {
    try (World world = populated();
        Schedule schedule = eager(world, 2).add(SoundSystems.ALL).build()) {
      schedule.tick(1);

      assertThat(schedule.explain().lines().filter(line -> line.contains("keeps a view")))
          .hasSize(1);
      List<Long> levels = new ArrayList<>();
      Pegs.in(world).forEach(peg -> levels.add(peg.level().value() - 3 * (long) peg.spot().x()));
      assertThat(levels).hasSize(ROWS).containsOnly(0L);
    }
  }

  @Test
  void closingALoopAgainEndsNoLaterOne() {
    try (World world = populated();
        Schedule schedule = eager(world, 1).add(SteppingSystems.CLOSES_TWICE).build()) {
      assertThatNoException().isThrownBy(() -> schedule.tick(1));
    }
  }

  @Test
  void loopsWhoseViewsEndWithThemAreReused() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (World world = populated();
        Schedule schedule = eager(world, 1).add(SteppingSystems.NESTS).build()) {
      Fixtures.tick(schedule, 3);
      long before = threads.getCurrentThreadAllocatedBytes();
      schedule.tick(1);
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(ROWS * 4L);
    }
  }

  private static void assertStale(Function<World, ScheduleBuilder> builder) {
    try (World world = populated();
        Schedule schedule = builder.apply(world).build()) {
      assertThatThrownBy(() -> Fixtures.tick(schedule, 2)).hasMessageContaining("E309");
    }
  }

  /** Each links to the one before. The last is in a table, and so in a chunk, of its own. */
  private static World populated() {
    World world = World.create();

    long before = world.spawn(new Level(0), new Link(0), new Memo(""));
    world.set(before, new Link(before));
    world.setResource(new Shelf());
    world.setResource(new Best(null));
    for (int i = 0; i < ROWS; i++) {
      before = world.spawn(new Peg(new Level(i), new Spot(i, 0), new Link(before), new Memo("m")));
    }
    world.add(before, new Asleep());
    return world;
  }
}
