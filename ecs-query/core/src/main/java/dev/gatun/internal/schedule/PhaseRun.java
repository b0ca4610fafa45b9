package dev.gatun.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.plan.Ordering;
import dev.gatun.internal.schedule.run.ScheduleContext;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.schedule.trace.Monitor;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.world.WorldCore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One phase in one world: its groups of systems, and the barriers at which commands are applied.
 */
final class PhaseRun {
  /** A group, which may be just a barrier or a shuffled system. */
  private record Step(
      SystemGroup group, @Nullable SystemRun barrier, @Nullable SystemRun shuffled) {}

  private final ScheduleContext context;
  private final String name;
  private final Ordering ordering;
  private final List<SystemRun> systems;
  private final SystemRun[] commanding;
  private final List<Step> steps = new ArrayList<>();

  /** Takes the phase's systems in the order of adding. */
  PhaseRun(ScheduleContext context, String name, List<SystemRun> added) {
    this.context = context;
    this.name = name;
    this.ordering = new Ordering(added.stream().map(SystemRun::access).toList());
    Map<Access, SystemRun> byAccess = new HashMap<>();
    added.forEach(system -> byAccess.put(system.access(), system));
    this.systems =
        ordering.systems().stream().map(access -> requireNonNull(byAccess.get(access))).toList();
    this.commanding = systems.stream().filter(SystemRun::takesCommands).toArray(SystemRun[]::new);
    Map<Integer, List<Ordering.Dependency>> outgoing =
        ordering.dependencies().stream().collect(Collectors.groupingBy(Ordering.Dependency::from));
    for (int from = 0, to = 1; from < systems.size(); from = to++) {
      while (to < systems.size() && !isExclusive(from) && !isExclusive(to)) {
        to++;
      }
      Body.Kind kind = systems.get(from).definition().body.kind();
      steps.add(
          new Step(
              new SystemGroup(context, systems.subList(from, to), successors(outgoing, from, to)),
              kind == Body.Kind.SYNC ? systems.get(from) : null,
              kind == Body.Kind.SHUFFLED ? systems.get(from) : null));
    }
  }

  String name() {
    return name;
  }

  Ordering ordering() {
    return ordering;
  }

  /** Returns the systems in the order of a serial run. */
  List<SystemRun> systems() {
    return systems;
  }

  boolean hasDueSystem() {
    for (int i = 0; i < systems.size(); i++) {
      if (systems.get(i).isDue()) {
        return true;
      }
    }
    return false;
  }

  /** Counts a disabled one too, which is due as soon as it is enabled. */
  boolean hasPendingSystem() {
    for (int i = 0; i < systems.size(); i++) {
      if (systems.get(i).state().pending) {
        return true;
      }
    }
    return false;
  }

  void run(long stepNumber) {
    if (!hasDueSystem()) {
      return;
    }
    Monitor.Span span = context.monitor().open(Monitor.Level.PHASE, name);
    try {
      Throwable failure = null;
      try {
        runSteps(stepNumber);
      } catch (RuntimeException | Error e) {
        failure = e;
      }
      // Systems that finished keep their writes, so they keep their commands too.
      applyCommands(failure);
    } finally {
      Monitor.end(span);
    }
  }

  private void runSteps(long stepNumber) {
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (step.shuffled != null && step.shuffled.isDue()) {
        // It applies its own commands as it goes, and they must not overtake these.
        applyCommands(null);
      }
      long runs = step.barrier == null ? 0 : step.barrier.timing().runs();
      step.group.run(stepNumber);
      // A barrier can be disabled or have conditions, like any system.
      if (step.barrier != null && step.barrier.timing().runs() > runs) {
        applyCommands(null);
      }
    }
  }

  /** Leaves no commands behind, and then throws the earliest failure. */
  private void applyCommands(@Nullable Throwable earlier) {
    Throwable failure = earlier;
    for (SystemRun system : commanding) {
      try {
        system.applyCommands();
      } catch (RuntimeException | Error e) {
        failure = Failures.join(failure, e);
      }
    }
    WorldCore core = context.core();
    try {
      core.applier().endBarrier(core.commands());
    } catch (RuntimeException | Error e) {
      failure = Failures.join(failure, e);
    }
    Failures.rethrow(failure);
  }

  private boolean isExclusive(int place) {
    return systems.get(place).access().isExclusive();
  }

  private static int[][] successors(
      Map<Integer, List<Ordering.Dependency>> outgoing, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(place ->
            outgoing.getOrDefault(place, List.of()).stream()
                .filter(dependency -> dependency.to() < to)
                .mapToInt(dependency -> dependency.to() - from)
                .toArray())
        .toArray(int[][]::new);
  }
}
