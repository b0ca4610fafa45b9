package dev.gatun.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.plan.Ordering;
import dev.gatun.internal.schedule.run.ScheduleContext;
import dev.gatun.internal.schedule.run.StateWatch;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.spi.SystemDescriptor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A schedule's systems, in the order of adding, and the phases that they form. A phase is planned
 * when it is next needed, so that adding systems one by one costs no more than adding them at once.
 */
public final class ScheduleGraph {
  /** The one object that a source has made, or a state's watch, and the systems that use it. */
  private record Shared<T>(T value, Set<Definition> users) {}

  private final ScheduleContext context;
  private final List<String> phaseNames;
  private final Labels labels;
  private final Map<Definition, SystemRun> runs = new LinkedHashMap<>();
  private final IdentityHashMap<Supplier<?>, Shared<Object>> receivers = new IdentityHashMap<>();
  private final Map<Class<?>, Shared<StateWatch>> watches = new HashMap<>();
  private final List<StateWatch> states = new ArrayList<>();
  private final Map<String, PhaseRun> planned = new HashMap<>();
  private @Nullable List<SystemRun> systems;
  private @Nullable List<PhaseRun> phases;

  /** False once every start-up system has run, so that ticks no longer look at them. */
  boolean startingUp;

  ScheduleGraph(ScheduleContext context, List<String> phaseNames, Set<String> declaredSets) {
    this.context = context;
    this.phaseNames = phaseNames;
    this.labels = new Labels(phaseNames, declaredSets);
  }

  /** Returns the systems in the order of a serial run. */
  public List<SystemRun> inOrder() {
    return phases().stream().flatMap(phase -> phase.systems().stream()).toList();
  }

  /** Returns the ordering of each phase that has systems. */
  public Map<String, Ordering> orderings() {
    Map<String, Ordering> orderings = new LinkedHashMap<>();
    phases().stream()
        .filter(phase -> !phase.systems().isEmpty())
        .forEach(phase -> orderings.put(phase.name(), phase.ordering()));
    return orderings;
  }

  /** Returns the system or the members of the set, or throws if the name was never known. */
  public List<SystemRun> named(String label) {
    return labels.named(label).stream().map(system -> requireNonNull(runs.get(system))).toList();
  }

  public List<StateWatch> states() {
    return states;
  }

  /**
   * Adds groups of systems, or throws and changes nothing. Each system of a group runs after the
   * one before it. A name that is taken gets a number.
   */
  public void add(List<List<Definition>> chains) {
    List<Definition> added = new ArrayList<>();
    for (List<Definition> chain : chains) {
      for (int i = 0; i < chain.size(); i++) {
        Definition system = chain.get(i).copy();
        if (i > 0) {
          system.after.add(added.getLast().name);
        }
        labels.add(system);
        added.add(system);
      }
    }
    try {
      added.forEach(labels::check);
      SystemRun.prepare(added);
      added.forEach(this::instantiate);
      // Planning finds a cycle and explains it. For many systems, that is the quicker test too.
      if (2 * added.size() > runs.size() || added.stream().anyMatch(labels::mayBeInCycle)) {
        var _ = phases();
      }
    } catch (RuntimeException | Error e) {
      added.forEach(this::remove);
      throw e;
    }
    added.forEach(labels::accept);
  }

  /** Returns how many systems were removed. */
  public int remove(String label) {
    List<Definition> removed = List.copyOf(labels.named(label));
    removed.forEach(this::remove);
    return removed.size();
  }

  /** Returns the systems in the order of adding. */
  List<SystemRun> systems() {
    if (systems == null) {
      systems = List.copyOf(runs.values());
    }
    return systems;
  }

  /** Returns the same list until systems are added or removed. */
  List<PhaseRun> phases() {
    if (phases == null) {
      phases = phaseNames.stream().map(name -> planned.computeIfAbsent(name, this::plan)).toList();
    }
    return phases;
  }

  void close() {
    runs.values().forEach(SystemRun::close);
  }

  private PhaseRun plan(String phase) {
    return new PhaseRun(
        context,
        phase,
        systems().stream().filter(system -> system.definition().phase.equals(phase)).toList());
  }

  private void instantiate(Definition system) {
    for (Class<?> type : statesOf(system)) {
      if (!watches.containsKey(type)) {
        states.add(new StateWatch(context.core().resources().entry(type), system.name));
      }
      watches
          .computeIfAbsent(type, _ -> new Shared<>(states.getLast(), new HashSet<>()))
          .users()
          .add(system);
    }
    Object receiver = receiverOf(system);
    runs.put(
        system,
        new SystemRun(
            context,
            Access.of(system, receiver),
            receiver,
            type -> requireNonNull(watches.get(type)).value()));
    dropPlan(system);
    startingUp = true;
  }

  /** Also undoes an add that was refused at any point. */
  private void remove(Definition system) {
    labels.remove(system);
    for (Class<?> type : statesOf(system)) {
      if (release(watches, type, system)) {
        states.removeIf(watch -> watch.type() == type);
      }
    }
    SystemDescriptor method = system.body.descriptor();
    Supplier<?> source = method == null ? null : method.receiver();
    if (source != null) {
      var _ = release(receivers, source, system);
    }
    SystemRun run = runs.remove(system);
    if (run != null) {
      run.close();
      dropPlan(system);
    }
  }

  private void dropPlan(Definition changed) {
    planned.remove(changed.phase);
    systems = null;
    phases = null;
  }

  /** Returns whether the last user has gone. */
  private static <K, T> boolean release(Map<K, Shared<T>> all, K key, Definition user) {
    Shared<T> shared = all.get(key);
    return shared != null
        && shared.users().remove(user)
        && shared.users().isEmpty()
        && all.remove(key) != null;
  }

  private @Nullable Object receiverOf(Definition definition) {
    SystemDescriptor method = definition.body.descriptor();
    if (method == null || Modifier.isStatic(method.method().getModifiers())) {
      return null;
    }
    Supplier<?> source = method.receiver();
    if (source == null) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s is an instance method, and its class has no constructor without arguments. Pass an instance to the generated class, as in %sSystems.all(instance)."
              .formatted(definition.name, method.method().getDeclaringClass().getSimpleName()));
    }
    Shared<Object> shared =
        receivers.computeIfAbsent(source, _ -> new Shared<>(source.get(), new HashSet<>()));
    shared.users().add(definition);
    return shared.value();
  }

  private static List<Class<?>> statesOf(Definition definition) {
    return Stream.concat(definition.states.stream(), Stream.ofNullable(definition.trigger))
        .<Class<?>>map(Enum::getDeclaringClass)
        .toList();
  }
}
