package dev.gatun.internal.schedule;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.ScheduleGraph.Phases;
import dev.gatun.internal.schedule.run.ScheduleContext;
import dev.gatun.internal.schedule.run.StateWatch;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.schedule.trace.Monitor;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.world.ResourceEntry;
import dev.gatun.system.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Runs the ticks of one schedule. */
public final class Ticker {
  private final ScheduleContext context;
  private final ScheduleGraph graph;
  private final Clock clock;
  private final SavedSchedule saved;
  private final ResourceEntry<Time> time;
  private final int firstFixed;
  private final int endOfFixed;
  private List<PhaseRun> phases = List.of();
  private ReductionSeries ofTicks = new ReductionSeries(phases, _ -> true);
  private ReductionSeries ofSubsteps = ofTicks;

  /** Set without a fence: the guard, not this, keeps a second thread from ticking. */
  private final AtomicBoolean ticking = new AtomicBoolean();

  private boolean closed;

  public Ticker(ScheduleContext context, Phases names, Set<String> declaredSets, Clock clock) {
    this.context = context;
    this.graph = new ScheduleGraph(context, names.all(), declaredSets);
    this.clock = clock;
    this.saved = new SavedSchedule(context.core(), graph, clock);
    this.time = context.core().resources().entry(Time.class);
    this.firstFixed = names.firstFixed();
    this.endOfFixed = firstFixed + names.fixedCount();
  }

  /** Makes the world free the schedule's memory, should it be closed first. */
  public void register() {
    context.core().state(OpenSchedules.class, OpenSchedules::new).graphs.add(graph);
  }

  /** Returns the systems, for use between ticks. */
  public ScheduleGraph graph() {
    checkIdle();
    return graph;
  }

  public Clock clock() {
    return clock;
  }

  public Monitor monitor() {
    checkIdle();
    return context.monitor();
  }

  public void tick(double seconds) {
    checkOpen();
    if (Thread.currentThread().isInterrupted()) {
      throw SystemGroup.interrupted();
    }
    Guard guard = context.core().store().guard();
    guard.beginTick();
    ticking.setRelease(true);
    context.core().events().beginTick();
    Monitor.Span span = null;
    try {
      followPlan();
      Time now = clock.advance(Objects.requireNonNullElse(time.find(), Time.ZERO), seconds);
      time.set(now);
      context.monitor().beginTick(now.tick());
      span = context.monitor().open(Monitor.Level.TICK, "tick");
      runPhases(now);
    } finally {
      clock.endTick();
      context.core().store().endViews();
      Monitor.end(span);
      ticking.setRelease(false);
      guard.endTick();
    }
  }

  /** Returns false if it was closed already. */
  public boolean close() {
    if (closed) {
      return false;
    }
    checkIdle();
    if (!context.core().store().guard().isClosed()) {
      context.core().store().check();
    }
    closed = true;
    graph.close();
    context.core().state(OpenSchedules.class, OpenSchedules::new).graphs.remove(graph);
    return true;
  }

  public SavedSchedule saved() {
    checkOpen();
    return saved;
  }

  @SuppressWarnings("ReferenceEquality")
  private void followPlan() {
    if (phases != graph.phases()) {
      phases = graph.phases();
      IntPredicate isFixed = place -> place >= firstFixed && place < endOfFixed;
      ofTicks = new ReductionSeries(phases, isFixed.negate());
      ofSubsteps = new ReductionSeries(phases, isFixed);
    }
  }

  private void runPhases(Time now) {
    ofTicks.startStep();
    if (graph.startingUp) {
      phases.getFirst().run(now.tick());
      graph.startingUp = phases.getFirst().hasPendingSystem();
    }
    changeStates(phases.get(1), phases.get(2));
    runRange(1, firstFixed, now.tick());
    boolean anyFixed = false;
    for (int i = firstFixed; i < endOfFixed; i++) {
      anyFixed |= phases.get(i).hasDueSystem();
    }
    try {
      while (clock.nextSubstep()) {
        long step = context.core().fixedSteps().next();
        if (anyFixed) {
          time.set(clock.fixedTime());
          ofSubsteps.startStep();
          runRange(firstFixed, endOfFixed, ~step);
        }
      }
    } finally {
      time.set(now);
    }
    runRange(endOfFixed, phases.size(), now.tick());
  }

  /** Takes the step as {@link SystemRun#run} does. */
  private void runRange(int from, int to, long step) {
    for (int i = from; i < to; i++) {
      phases.get(i).run(step);
    }
  }

  private void changeStates(PhaseRun exits, PhaseRun entries) {
    for (int i = 0; i < graph.states().size(); i++) {
      StateWatch state = graph.states().get(i);
      Object wanted = state.wanted();
      if (!wanted.equals(state.entered())) {
        cancel(entries, state.entered());
        trigger(exits, state.entered());
        trigger(entries, wanted);
        state.entered(wanted);
      }
    }
  }

  private static void trigger(PhaseRun phase, @Nullable Object state) {
    for (SystemRun system : phase.systems()) {
      system.state().pending |=
          system.state().enabled && Objects.equals(system.definition().trigger, state);
    }
  }

  /** An enter system that failed is still due, but only while its state lasts. */
  private static void cancel(PhaseRun entries, @Nullable Object state) {
    for (SystemRun system : entries.systems()) {
      system.state().pending &= !Objects.equals(system.definition().trigger, state);
    }
  }

  private void checkIdle() {
    checkOpen();
    if (ticking.get()) {
      throw ScheduleError.SCHEDULE_BUSY.exception(
          "The schedule is in a tick. Change or inspect it between ticks; from a system, use a state or a run condition.");
    }
  }

  private void checkOpen() {
    if (closed) {
      throw ScheduleError.SCHEDULE_CLOSED.exception(
          "The schedule is closed. Use it only before close().");
    }
  }

  /** The schedules of one world that are not closed, whose memory goes when the world's does. */
  private static final class OpenSchedules implements SavedState.Unsaved {
    final List<ScheduleGraph> graphs = new ArrayList<>();

    @Override
    public String name() {
      return "schedules";
    }

    @Override
    public void close() {
      graphs.forEach(ScheduleGraph::close);
    }
  }
}
