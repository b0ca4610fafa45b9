package dev.gatun.schedule;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.ScheduleGraph;
import dev.gatun.internal.schedule.ScheduleText;
import dev.gatun.internal.schedule.Ticker;
import dev.gatun.internal.schedule.edge.EdgePlan;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Methods;
import dev.gatun.internal.schedule.plan.Ordering;
import dev.gatun.internal.schedule.run.ScheduleContext;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.memory.bits.Internal;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs a world's systems. Those whose access allows it overlap, and a large one is split, with the
 * result of a serial run on any number of threads.
 *
 * {@snippet :
 * try (Schedule schedule = Schedule.builder(world).add(PhysicsSystems.ALL).build()) {
 *   schedule.tick(1 / 60.0);
 * }
 * }
 *
 * <p>One thread uses a schedule at a time, between its ticks. Where a call takes a name, that of a
 * set stands for all of its members, and an unknown one throws. A refused call changes nothing.
 */
public final class Schedule implements AutoCloseable {

  private final ScheduleContext context;
  private final Ticker ticker;
  private final Map<String, Function<SystemSpec, SystemSpec>> sets;
  private final boolean ownsPool;

  Schedule(
      ScheduleContext context,
      Ticker ticker,
      Map<String, Function<SystemSpec, SystemSpec>> sets,
      boolean ownsPool) {
    this.context = context;
    this.ticker = ticker;
    this.sets = sets;
    this.ownsPool = ownsPool;
  }

  /** Returns a builder with no systems. */
  public static ScheduleBuilder builder(World world) {
    return new ScheduleBuilder(world);
  }

  /**
   * Advances the world's {@link Time}, and runs each phase. Meanwhile only exclusive systems may
   * call the world.
   *
   * <p>If a system throws or this thread is interrupted, running systems finish, no more start, and
   * the commands of those that finished are applied. The commands and events of one that threw are
   * dropped, and its other writes stay. An interrupt stays set. The next tick runs as usual.
   *
   * @throws GatunException with the system's name and its exception as the cause
   */
  public void tick(double seconds) {
    ticker.tick(seconds);
  }

  /** Adds annotated methods, after the systems that are here. */
  public void add(SystemDescriptor... methods) {
    add(List.of(methods));
  }

  /**
   * Adds annotated methods, such as {@code PhysicsSystems.ALL}, after the systems that are here.
   */
  public void add(Collection<SystemDescriptor> methods) {
    add(methods.stream().map(SystemSpec::of).toArray(SystemSpec[]::new));
  }

  /** Adds systems, after those that are here. */
  public void add(SystemSpec... systems) {
    addChains(Stream.of(systems).map(List::of).toList());
  }

  /** Removes a system or a set, and returns how many systems that were. */
  public int remove(String name) {
    ScheduleGraph graph = ticker.graph();
    context.core().store().check();
    return graph.remove(name);
  }

  /** Removes the systems that call a method, and returns their number. */
  public int remove(SystemDescriptor method) {
    return remove(Methods.setOf(method));
  }

  /** Enables or disables a system or a set. It sees the changes and events that it missed. */
  public void setEnabled(String name, boolean enabled) {
    ticker.graph().named(name).forEach(system -> system.state().enabled = enabled);
  }

  /** Enables or disables the systems that call a method. */
  public void setEnabled(SystemDescriptor method, boolean enabled) {
    setEnabled(Methods.setOf(method), enabled);
  }

  /** Stops or resumes time. While it is paused, ticks have a step of zero and no fixed steps. */
  public void setPaused(boolean paused) {
    ticker.clock().paused = paused;
  }

  /** Returns whether time is paused. */
  public boolean isPaused() {
    return ticker.clock().paused;
  }

  /**
   * Multiplies the seconds of later ticks. Fixed steps keep their length, and change their rate.
   */
  public void setTimeScale(double scale) {
    ScheduleBuilder.checkSetting(
        scale >= 0 && Double.isFinite(scale),
        "The time scale",
        scale,
        "a finite number of zero or more");
    ticker.clock().scale = scale;
  }

  /** Returns the time scale, which is 1 at first. */
  public double timeScale() {
    return ticker.clock().scale;
  }

  /** Returns how many fixed steps were dropped because a tick was too far behind. */
  public long droppedSteps() {
    return ticker.clock().droppedSteps;
  }

  /** Returns how many threads may take part in a tick. */
  public int threads() {
    return context.pool().threads();
  }

  /** Returns the systems with their times, in the order of a serial run. */
  public List<SystemInfo> systems() {
    return ticker.graph().inOrder().stream().map(SystemInfo::of).toList();
  }

  /**
   * Says what became of a system's edges in its last run.
   *
   * @throws GatunException unless exactly one system of that name has {@code @At} views
   */
  public EdgeCounts edgeCounts(String name) {
    List<EdgePlan> plans =
        ticker.graph().named(name).stream()
            .flatMap(system -> Stream.ofNullable(system.edges()))
            .toList();
    if (plans.size() != 1) {
      throw ScheduleError.BAD_SETTING.exception(
          "%s names %s systems with edges. Name one system that has @At views."
              .formatted(name, plans.size()));
    }
    return EdgeCounts.of(plans.getFirst());
  }

  /** Says what became of the edges of an annotated method, which was added once. */
  public EdgeCounts edgeCounts(SystemDescriptor method) {
    return edgeCounts(Methods.setOf(method));
  }

  /** Returns the names of the systems, exclusive ones apart, whose queries have never matched. */
  public List<String> neverMatched() {
    return ticker.graph().inOrder().stream()
        .filter(SystemRun::hasNeverMatched)
        .map(system -> system.definition().name)
        .toList();
  }

  /** Returns the conflicting pairs that no before, after, chain, barrier or phase puts in order. */
  public List<Ambiguity> ambiguities() {
    List<Ambiguity> pairs = new ArrayList<>();
    for (Ordering phase : ticker.graph().orderings().values()) {
      for (Ordering.Dependency dependency : phase.ambiguities()) {
        pairs.add(
            new Ambiguity(
                phase.nameAt(dependency.from()),
                phase.nameAt(dependency.to()),
                dependency.reason()));
      }
    }
    return List.copyOf(pairs);
  }

  /** Returns the plan as text: how each system runs, what it waits for, and why. */
  public String explain() {
    return ScheduleText.plan(ticker.graph());
  }

  /** Says in words why a system, or each of a set, does or does not visit an entity. */
  public String explain(long entity, String name) {
    List<SystemRun> systems = ticker.graph().named(name);
    context.core().store().check();
    return systems.stream()
        .map(system -> system.explain(entity) + ScheduleText.obstacles(system))
        .collect(Collectors.joining("\n"));
  }

  /** Says in words why an annotated method does or does not visit an entity. */
  public String explain(long entity, SystemDescriptor method) {
    return explain(entity, Methods.setOf(method));
  }

  /** Returns the plan as a Mermaid flowchart, with the reason on each edge. */
  public String toMermaid() {
    return ScheduleText.mermaid(ticker.graph());
  }

  /**
   * Writes what later ticks run on each thread to a JSON file that Perfetto opens. It replaces the
   * file, and ends any earlier trace. Ticks allocate while they are traced.
   */
  public Trace trace(Path file) {
    return ticker.monitor().trace(file)::close;
  }

  /**
   * Warms up all systems' vector loops at once, and waits until each system's SIMD path is settled.
   * Returns false if the time ran out first.
   */
  public boolean awaitWarmUp(Duration timeout) throws InterruptedException {
    long start = System.nanoTime();
    List<SystemKernel> unsettled = new ArrayList<>();
    for (SystemRun system : ticker.graph().inOrder()) {
      SystemKernel kernel = system.kernel();
      if (kernel != null && !kernel.awaitWarmUp(Duration.ZERO)) {
        unsettled.add(kernel);
      }
    }
    for (SystemKernel kernel : unsettled) {
      if (!kernel.awaitWarmUp(timeout.minusNanos(System.nanoTime() - start))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Frees the schedule's memory, its places in event queues and its own threads. The world stays
   * open. Closing again does nothing.
   */
  @Override
  public void close() {
    if (ticker.close()) {
      if (ownsPool) {
        context.pool().close();
      }
      context.monitor().close();
    }
  }

  /**
   * Returns what runs the ticks, for the rest of the engine.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("exports")
  public Ticker ticker() {
    return ticker;
  }

  void addChains(List<List<SystemSpec>> chains) {
    ScheduleGraph graph = ticker.graph();
    context.core().store().check();
    graph.add(chains.stream().map(chain -> chain.stream().map(this::configure).toList()).toList());
  }

  /** A set's settings may put a system in further sets. */
  private Definition configure(SystemSpec system) {
    Set<String> applied = new HashSet<>();
    for (int i = 0; i < system.definition.sets.size(); i++) {
      String set = system.definition.sets.get(i);
      if (applied.add(set)) {
        system = sets.getOrDefault(set, Function.identity()).apply(system);
      }
    }
    return system.definition;
  }
}
