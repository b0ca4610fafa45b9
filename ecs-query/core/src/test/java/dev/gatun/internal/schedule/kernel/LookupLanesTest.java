package dev.gatun.internal.schedule.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.gatun.component.Lookup;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.schedule.kernel.Pursuit.Body;
import dev.gatun.internal.schedule.kernel.Pursuit.Gear;
import dev.gatun.internal.schedule.kernel.Pursuit.Hidden;
import dev.gatun.internal.schedule.kernel.Pursuit.Leaders;
import dev.gatun.internal.schedule.kernel.Pursuit.Notes;
import dev.gatun.internal.schedule.kernel.Pursuit.Prey;
import dev.gatun.internal.schedule.kernel.Pursuit.Rumour;
import dev.gatun.internal.schedule.kernel.Pursuit.Scent;
import dev.gatun.internal.schedule.kernel.Pursuit.Seen;
import dev.gatun.internal.schedule.kernel.Pursuit.Site;
import dev.gatun.internal.schedule.kernel.Swarm.Mood;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.query.QueryRow;
import dev.gatun.schedule.Schedule;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Previous;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Parameter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares lanes and the copied loop with calling a method, whose lookups are then the real ones.
 */
class LookupLanesTest {
  private static final int FEW = 700;

  /** More than a page of the entity index. */
  private static final int MANY = 70_000;

  private enum Targets {
    RANDOM,
    IN_ORDER,
    ONE_DEAD,
    ONE_BARE
  }

  @QueryRow
  record Stored(SeenRef seen, SiteRef site, BodyRef body, ScentRef scent) {}

  private record Scene(int size, Targets targets, long seed) {}

  private record Outcome(long hash, List<Float> notes, @Nullable String failure) {}

  static Stream<SystemDescriptor> onLanes() {
    return PursuitSystems.ALL.stream();
  }

  static Stream<SystemDescriptor> systems() {
    return Stream.concat(onLanes(), GroundedSystems.ALL.stream());
  }

  static Stream<SystemDescriptor> compiled() {
    return Stream.of(
        PursuitSystems.SPLIT,
        PursuitSystems.DOUBTFUL,
        PursuitSystems.ATTRACT,
        PursuitSystems.TRAIL,
        GroundedSystems.PUSH);
  }

  @ParameterizedTest
  @MethodSource("onLanes")
  void aLookupThatReadsRunsOnLanes(SystemDescriptor system) {
    assertThat(SystemKernel.of(system, SimdMode.FORCE).explain()).startsWith("vectorized");
  }

  @ParameterizedTest
  @MethodSource("systems")
  void everyPathLeavesTheSameWorldAndThrowsForTheSameRow(SystemDescriptor system) throws Exception {
    for (Targets targets : Targets.values()) {
      compare(system, new Scene(FEW, targets, targets.name().hashCode()));
    }
  }

  /** From the second tick on, lanes read a copy of what they look up, which must follow it. */
  @ParameterizedTest
  @MethodSource("onLanes")
  void laterTicksSeeEveryChangeBetweenThem(SystemDescriptor system) {
    List<Outcome> expected = history(system, SimdMode.OFF, 1);
    assertThat(history(system, SimdMode.FORCE, 1)).isEqualTo(expected);
    assertThat(history(system, SimdMode.FORCE, 3).subList(0, expected.size() - 1))
        .isEqualTo(expected.subList(0, expected.size() - 1));
  }

  @Test
  void aTargetThatIsDeadOrLacksTheComponentIsNamed() {
    Scene dead = new Scene(FEW, Targets.ONE_DEAD, 1);
    Scene bare = new Scene(FEW, Targets.ONE_BARE, 1);
    assertThat(ticked(PursuitSystems.SPLIT, dead, SimdMode.FORCE, 1).failure())
        .contains("not alive");
    assertThat(ticked(PursuitSystems.SPLIT, bare, SimdMode.FORCE, 1).failure()).contains("no Site");
  }

  @ParameterizedTest
  @MethodSource("compiled")
  void compiledLoopsAgreeTooAndAllocateNothingForARow(SystemDescriptor system) throws Exception {
    Scene scene = new Scene(MANY, Targets.RANDOM, 2);
    ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (SimdMode mode : List.of(SimdMode.AUTO, SimdMode.OFF)) {
      try (World world = populated(scene);
          Schedule schedule = schedule(world, system, mode, 1)) {
        assertThat(schedule.awaitWarmUp(Duration.ofMinutes(2))).isTrue();
        long least = Long.MAX_VALUE;
        for (int tick = 0; tick < 20; tick++) {
          long before = meter.getCurrentThreadAllocatedBytes();
          schedule.tick(1);
          least = Math.min(least, meter.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isLessThan(1000);
      }
    }
    compare(system, scene);
    compare(system, new Scene(FEW, Targets.ONE_DEAD, 3));
  }

  @Test
  void whatStaysScalarSaysWhyAndWhatToDo() {
    assertThat(explain(GroundedSystems.PUSH))
        .contains("calls BodyLookup.Mut.moveTo", "Body of other entities (Pursuit.java:", "@At");
    assertThat(explain(GroundedSystems.CONFIDE))
        .contains("scalar, because it takes a SiteLookup.Mut", "(Pursuit.java:", "@At");
    assertThat(explain(GroundedSystems.IN_PLACE))
        .contains("calls SiteLookup.x", "wrote to Site (Pursuit.java:", "@Previous");
    assertThat(explain(GroundedSystems.PRY))
        .contains("calls DiaryLookup.tryMoveTo (Pursuit.java:", "a system of its own");
  }

  private static String explain(SystemDescriptor system) {
    return SystemKernel.of(system, SimdMode.FORCE).explain();
  }

  private static void compare(SystemDescriptor system, Scene scene) throws Exception {
    Outcome expected = called(system, scene);
    for (SimdMode mode : List.of(SimdMode.OFF, SimdMode.FORCE)) {
      assertThat(ticked(system, scene, mode, 1)).as("%s in %s", mode, scene).isEqualTo(expected);
      if (expected.failure() == null) {
        assertThat(ticked(system, scene, mode, 3)).as("%s on threads", scene).isEqualTo(expected);
      }
    }
  }

  private static Outcome ticked(SystemDescriptor system, Scene scene, SimdMode mode, int threads) {
    try (World world = populated(scene);
        Schedule schedule = schedule(world, system, mode, threads)) {
      Throwable thrown = catchThrowable(() -> schedule.tick(1));
      return outcome(world, thrown == null ? null : thrown.getCause());
    }
  }

  /** Returns the outcome of each tick. Only the last has dead targets. */
  private static List<Outcome> history(SystemDescriptor system, SimdMode mode, int threads) {
    SplittableRandom random = new SplittableRandom(5);
    List<Outcome> outcomes = new ArrayList<>();
    try (World world = populated(new Scene(FEW, Targets.RANDOM, 4));
        Schedule schedule = schedule(world, system, mode, threads);
        Snapshot start = Snapshot.of(world)) {
      List<Long> all = new ArrayList<>();
      world.query(PreyRef.class).forEach(prey -> all.add(prey.first()));
      List<Long> some = all.stream().distinct().limit(40).toList();
      List<Runnable> changes =
          List.of(
              () -> {},
              () -> {},
              () -> {},
              () -> some.forEach(entity -> world.set(entity, new Site(1, 2, random.nextFloat()))),
              () -> world.query(BodyMut.class).forEach(body -> body.mass(random.nextFloat())),
              () -> some.forEach(entity -> world.add(entity, new Hidden())),
              () -> some.forEach(entity -> world.remove(entity, Hidden.class)),
              () -> start.restore(world),
              () -> some.forEach(entity -> adopt(world, entity, spawn(world, 7, random))),
              () -> {},
              () -> some.forEach(world::despawn));
      for (Runnable change : changes) {
        change.run();
        Throwable thrown = catchThrowable(() -> schedule.tick(1));
        outcomes.add(outcome(world, thrown == null ? null : thrown.getCause()));
      }
    }
    return outcomes;
  }

  private static void adopt(World world, long parent, long child) {
    world.set(child, world.get(parent, Prey.class));
    world.set(parent, new Prey(child, child));
    world.set(parent, new Rumour(child));
  }

  private static Schedule schedule(
      World world, SystemDescriptor system, SimdMode mode, int threads) {
    return Schedule.builder(world)
        .simd(mode)
        .threads(threads)
        .inlineBelow(Duration.ZERO)
        .add(system)
        .build();
  }

  /** Runs the generated loop. Previous values come from a second world, which nothing writes. */
  private static Outcome called(SystemDescriptor system, Scene scene) throws Exception {
    Parameter[] parameters = system.method().getParameters();
    List<RowParameter> rows =
        Stream.of(system.method().getGenericParameterTypes()).map(RowParameter::of).toList();
    try (World world = populated(scene);
        World before = populated(scene)) {
      WorldCore core = world.core();
      var spec = RowParameter.specOf(null, rows.stream().filter(Objects::nonNull).toList());
      QueryPlan plan = new QueryPlan(core.store(), core.events(), spec);
      RowBinder binder = new RowBinder(plan, core.store(), parameters.length);
      for (int i = 0; i < parameters.length; i++) {
        Class<?> type = parameters[i].getType();
        if (rows.get(i) != null) {
          binder.bind(i, rows.get(i));
        } else if (Lookup.class.isAssignableFrom(type)) {
          World shown = parameters[i].isAnnotationPresent(Previous.class) ? before : world;
          binder.arguments()[i] = shown.lookup(type.asSubclass(Lookup.class));
        } else {
          binder.arguments()[i] = world.resource(type);
        }
      }
      long untouched = hash(world);
      plan.begin(core.store().stamp());
      Throwable thrown =
          catchThrowable(() -> {
            for (int i = 0; i < plan.chunkCount(); i++) {
              binder.runRows(system.loop(), i, 0, plan.chunk(i).size());
            }
          });
      plan.end();
      assertThat(hash(world)).isNotEqualTo(untouched);
      return outcome(world, thrown);
    }
  }

  private static Outcome outcome(World world, @Nullable Throwable thrown) {
    return new Outcome(
        hash(world),
        List.copyOf(world.resource(Notes.class).values),
        thrown == null ? null : thrown.toString());
  }

  /** The world's own hash also counts its ticks. */
  private static long hash(World world) {
    long[] hash = {0};
    world
        .query(Stored.class)
        .forEach(row -> {
          var values = List.of(row.seen.get(), row.site.get(), row.body.get(), row.scent.get());
          hash[0] = Hashes.mix(hash[0], values.hashCode());
        });
    return hash[0];
  }

  private static World populated(Scene scene) {
    SplittableRandom random = new SplittableRandom(scene.seed());
    World world = World.create();
    long[] all = new long[scene.size()];
    Arrays.setAll(all, i -> spawn(world, i, random));
    if (scene.targets() != Targets.IN_ORDER) {
      for (int i = 0; i < all.length / 10; i++) {
        int place = random.nextInt(1, all.length);
        world.despawn(all[place]);
        all[place] = spawn(world, place, random);
      }
    }
    long stale = spawn(world, 0, random);
    world.despawn(stale);
    long bare = world.spawn(new Hidden());
    long dead = spawn(world, 0, random);
    world.despawn(dead);
    long[] strange = {
      0, -1, stale, bare, dead, all[1] | 1L << 52, all[2] + (1L << 30), all[3] << 9
    };
    for (int i = 0; i < all.length; i++) {
      boolean inOrder = scene.targets() == Targets.IN_ORDER;
      long first = all[inOrder ? (i + 1) % all.length : random.nextInt(all.length)];
      long second = all[inOrder ? (i + 77) % all.length : random.nextInt(all.length)];
      world.set(all[i], new Prey(first, second));
      long rumour = random.nextInt(20) == 0 ? strange[random.nextInt(strange.length)] : first;
      world.set(all[i], new Rumour(rumour));
    }
    long broken = scene.targets() == Targets.ONE_DEAD ? stale : bare;
    if (scene.targets() == Targets.ONE_DEAD || scene.targets() == Targets.ONE_BARE) {
      world.set(all[random.nextInt(all.length / 2, all.length)], new Prey(broken, broken));
    }
    Leaders leaders = new Leaders();
    leaders.entities = new long[] {all[5], dead, all[all.length - 1], bare, all[40]};
    world.setResource(leaders);
    world.setResource(new Notes());
    return world;
  }

  private static long spawn(World world, int number, SplittableRandom random) {
    Gear gear =
        new Gear(
            (byte) random.nextInt(),
            random.nextBoolean(),
            (short) random.nextInt(),
            (char) random.nextInt(),
            random.nextBoolean() ? Mood.CALM : Mood.WILD,
            random.nextLong(),
            random.nextDouble(),
            random.ints(5).toArray());
    long entity =
        world.spawn(
            new Site(random.nextFloat(-50, 50), random.nextFloat(), random.nextFloat()),
            new Body(random.nextFloat(), random.nextFloat(), number, random.nextFloat()),
            gear,
            new Scent(random.nextFloat(), random.nextLong()),
            new Seen(0, 0, number),
            Prey.class,
            Rumour.class);
    if (number / 100 % 3 == 2) {
      world.add(entity, new Hidden());
    }
    return entity;
  }
}
