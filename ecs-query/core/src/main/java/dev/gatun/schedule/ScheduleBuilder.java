package dev.gatun.schedule;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import dev.gatun.internal.schedule.Clock;
import dev.gatun.internal.schedule.Phases;
import dev.gatun.internal.schedule.Ticker;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.pool.ParallelLoops;
import dev.gatun.internal.schedule.pool.Pool;
import dev.gatun.internal.schedule.run.ScheduleContext;
import dev.gatun.internal.schedule.trace.Monitor;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.Phase;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The systems and settings of a schedule. Conflicting systems run in the order of adding. Not
 * thread-safe.
 */
public final class ScheduleBuilder {
  private final World world;
  private final List<List<SystemSpec>> chains = new ArrayList<>();
  private final Map<String, Function<SystemSpec, SystemSpec>> sets = new LinkedHashMap<>();
  private final Phases phases = new Phases();
  private WorkerPool pool = WorkerPool.common();

  /** The size of a pool of the schedule's own, or zero. */
  private int ownThreads;

  private SimdMode simd = SimdMode.AUTO;
  private long inlineNanos = 50_000;
  private double fixedStep = 1 / 60.0;
  private int maxFixedSteps = 8;
  private int substeps = 1;

  ScheduleBuilder(World world) {
    this.world = requireNonNull(world, "The world is null");
  }

  /** Adds annotated methods. One that is added twice runs twice. */
  public ScheduleBuilder add(SystemDescriptor... methods) {
    return add(List.of(methods));
  }

  /** Adds annotated methods, such as {@code PhysicsSystems.ALL}. */
  public ScheduleBuilder add(Collection<SystemDescriptor> methods) {
    return add(methods.stream().map(SystemSpec::of).toArray(SystemSpec[]::new));
  }

  /** Adds systems. */
  public ScheduleBuilder add(SystemSpec... systems) {
    List.of(systems).forEach(this::chain);
    return this;
  }

  /** Adds annotated methods, each to run after the one before it. */
  public ScheduleBuilder chain(SystemDescriptor... methods) {
    return chain(Stream.of(methods).map(SystemSpec::of).toArray(SystemSpec[]::new));
  }

  /** Adds systems, each to run after the one before it. */
  public ScheduleBuilder chain(SystemSpec... systems) {
    chains.add(List.of(systems));
    return this;
  }

  /** Adds a barrier to {@link Phase#UPDATE}, so that later systems see what commands did so far. */
  public ScheduleBuilder sync() {
    return add(SystemSpec.sync());
  }

  /**
   * Applies settings to each member of a set, also to those added later.
   *
   * {@snippet :
   * builder.configureSet("physics", system -> system.inPhase(Phase.FIXED).after("input"));
   * }
   */
  public ScheduleBuilder configureSet(String set, UnaryOperator<SystemSpec> settings) {
    sets.merge(Definition.checkName(set), settings, Function::andThen);
    return this;
  }

  /** Adds a phase just before another. It runs in fixed steps if that one does. */
  public ScheduleBuilder phaseBefore(String later, String name) {
    phases.add(name, later, false);
    return this;
  }

  /** Adds a phase just after another. It runs in fixed steps if that one does. */
  public ScheduleBuilder phaseAfter(String earlier, String name) {
    phases.add(name, earlier, true);
    return this;
  }

  /** Gives the schedule threads of its own, counting the one that calls it: from 1 to 1,024. */
  public ScheduleBuilder threads(int threads) {
    ownThreads = Pool.checkThreads(threads);
    return this;
  }

  /** Uses a pool, which the schedule does not close. The default is {@link WorkerPool#common}. */
  public ScheduleBuilder pool(WorkerPool shared) {
    pool = requireNonNull(shared, "The pool is null");
    ownThreads = 0;
    return this;
  }

  /** Sets when {@link Each} systems use SIMD lanes. The default is {@link SimdMode#AUTO}. */
  public ScheduleBuilder simd(SimdMode mode) {
    simd = requireNonNull(mode, "The mode is null");
    return this;
  }

  /**
   * Keeps work on one thread if, by its recent runs, sharing would save less than this. The default
   * is 50 microseconds. Zero shares all that may be shared, which suits tests.
   */
  public ScheduleBuilder inlineBelow(Duration time) {
    Settings.check(!time.isNegative(), "The time for inline work", time, "zero or more");
    inlineNanos = TimeUnit.NANOSECONDS.convert(time);
    return this;
  }

  /** Sets the seconds of a fixed step. The default is a sixtieth. */
  public ScheduleBuilder fixedStep(double seconds) {
    Settings.check(
        seconds > 0 && Double.isFinite(seconds),
        "The fixed step",
        seconds,
        "a positive number of seconds");
    fixedStep = seconds;
    return this;
  }

  /** Limits the fixed steps of one tick; more are dropped. The default is 8. */
  public ScheduleBuilder maxFixedSteps(int steps) {
    maxFixedSteps = Settings.checkPositive("The limit on fixed steps", steps);
    return this;
  }

  /**
   * Runs the fixed phases this often in each fixed step, for equal parts of it. The default is 1.
   */
  public ScheduleBuilder substeps(int count) {
    substeps = Settings.checkPositive("The number of substeps", count);
    return this;
  }

  /**
   * Returns a new schedule.
   *
   * @throws GatunException if a name is unknown, orderings form a cycle, or a system cannot work
   */
  public Schedule build() {
    WorkerPool threads = ownThreads == 0 ? pool : WorkerPool.of(ownThreads);
    WorldCore core = world.core();
    core.store().check();
    Object family = new Object();
    ScheduleContext context =
        new ScheduleContext(
            world,
            core,
            threads.pool,
            family,
            new ParallelLoops(threads.pool, family),
            new Monitor(),
            simd,
            inlineNanos);
    Ticker ticker =
        new Ticker(context, phases, sets.keySet(), new Clock(fixedStep, maxFixedSteps, substeps));
    Schedule schedule = new Schedule(context, ticker, new LinkedHashMap<>(sets), ownThreads > 0);
    schedule.addChains(chains);
    ticker.register();
    return schedule;
  }
}
