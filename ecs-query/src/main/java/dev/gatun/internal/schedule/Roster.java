package dev.gatun.internal.schedule;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.plan.Ordering;
import dev.gatun.internal.schedule.run.StateWatch;
import dev.gatun.internal.schedule.run.Surroundings;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A schedule's systems, in the order of adding, and the phases that they form. */
public final class Roster {
  private final Surroundings around;
  private final List<String> phaseNames;
  private final IdentityHashMap<Supplier<?>, Object> receivers = new IdentityHashMap<>();

  /** Includes those of removed systems, so that orderings which name them stay valid. */
  private final Set<String> knownLabels;

  private List<SystemRun> systems = List.of();
  private List<PhaseRun> phases;
  private List<StateWatch> states = new ArrayList<>();

  Roster(Surroundings around, List<String> phaseNames, Set<String> declaredSets) {
    this.around = around;
    this.phaseNames = phaseNames;
    this.knownLabels = new HashSet<>(declaredSets);
    this.phases = arrange(systems);
  }

  /** Returns the systems in the order of a serial run. */
  public List<SystemRun> inOrder() {
    return phases.stream().flatMap(phase -> phase.systems().stream()).toList();
  }

  /** Returns the ordering of each phase that has systems. */
  public Map<String, Ordering> orderings() {
    Map<String, Ordering> orderings = new LinkedHashMap<>();
    phases.stream()
        .filter(phase -> !phase.systems().isEmpty())
        .forEach(phase -> orderings.put(phase.name(), phase.ordering()));
    return orderings;
  }

  /** Returns the system or the members of the set, or throws if the name was never known. */
  public List<SystemRun> named(String label) {
    if (!knownLabels.contains(label)) {
      throw unknown(
          "The schedule has no system or set",
          label,
          systems.stream().map(SystemRun::definition).toList());
    }
    return systems.stream().filter(system -> system.definition().labels().contains(label)).toList();
  }

  public List<StateWatch> states() {
    return states;
  }

  /**
   * Adds groups of systems, or throws and changes nothing. Each system of a group runs after the
   * one before it. A name that is taken gets a number.
   */
  public void add(List<List<Definition>> chains) {
    List<Definition> definitions = name(chains);
    Set<String> labels = new HashSet<>(knownLabels);
    definitions.forEach(definition -> labels.addAll(definition.labels()));
    check(definitions, labels);
    List<SystemRun> grown = new ArrayList<>(systems);
    List<StateWatch> watches = new ArrayList<>(states);
    try {
      definitions.forEach(definition -> grown.add(instantiate(definition, watches)));
      phases = arrange(grown);
    } catch (RuntimeException e) {
      grown.subList(systems.size(), grown.size()).forEach(SystemRun::close);
      throw e;
    }
    systems = grown;
    states = watches;
    knownLabels.addAll(labels);
  }

  /** Returns how many systems were removed. */
  public int remove(String label) {
    List<SystemRun> removed = named(label);
    List<SystemRun> rest = new ArrayList<>(systems);
    rest.removeAll(new HashSet<>(removed));
    phases = arrange(rest);
    systems = rest;
    states.removeIf(watch ->
        rest.stream().noneMatch(system -> statesOf(system.definition()).contains(watch.type())));
    receivers
        .keySet()
        .removeIf(source -> rest.stream().noneMatch(system -> isSourceOf(source, system)));
    removed.forEach(SystemRun::close);
    return removed.size();
  }

  /** Returns the systems in the order of adding. */
  List<SystemRun> systems() {
    return systems;
  }

  List<PhaseRun> phases() {
    return phases;
  }

  void close() {
    systems.forEach(SystemRun::close);
  }

  private List<Definition> name(List<List<Definition>> chains) {
    Set<String> taken =
        systems.stream()
            .map(system -> system.definition().name)
            .collect(Collectors.toCollection(HashSet::new));
    List<Definition> named = new ArrayList<>();
    for (List<Definition> chain : chains) {
      for (int i = 0; i < chain.size(); i++) {
        Definition definition = chain.get(i).copy();
        for (int number = 2; !taken.add(definition.name); number++) {
          definition.name = chain.get(i).name + "#" + number;
        }
        if (i > 0) {
          definition.after.add(named.getLast().name);
        }
        named.add(definition);
      }
    }
    return named;
  }

  private void check(List<Definition> added, Set<String> labels) {
    List<Definition> all =
        Stream.concat(systems.stream().map(SystemRun::definition), added.stream()).toList();
    Map<String, List<Definition>> byLabel = new HashMap<>();
    for (Definition system : all) {
      boolean ofState =
          system.phase.equals(Definition.EXIT) || system.phase.equals(Definition.ENTER);
      if (!phaseNames.contains(system.phase) || (ofState && system.trigger == null)) {
        throw ScheduleError.UNKNOWN_SYSTEM.exception(
            "%s is in the phase \"%s\", which the schedule does not offer. Add it to the builder, or use one of %s."
                .formatted(
                    system.name,
                    system.phase,
                    phaseNames.stream()
                        .filter(
                            name -> !name.equals(Definition.EXIT) && !name.equals(Definition.ENTER))
                        .toList()));
      }
      system
          .labels()
          .forEach(label -> byLabel.computeIfAbsent(label, _ -> new ArrayList<>()).add(system));
    }
    for (Definition system : all) {
      for (boolean before : new boolean[] {true, false}) {
        for (String label : before ? system.before : system.after) {
          if (!labels.contains(label)) {
            throw unknown(
                system.name + " is ordered against the unknown system or set", label, all);
          }
          for (Definition other : byLabel.getOrDefault(label, List.of())) {
            checkPhases(before ? system : other, before ? other : system);
          }
        }
      }
    }
  }

  private void checkPhases(Definition first, Definition second) {
    if (phaseNames.indexOf(first.phase) > phaseNames.indexOf(second.phase)) {
      throw ScheduleError.ORDER_CYCLE.exception(
          "%s must run before %s, but its phase \"%s\" comes after \"%s\". Move one of them, or remove the ordering."
              .formatted(first.name, second.name, first.phase, second.phase));
    }
  }

  private SystemRun instantiate(Definition definition, List<StateWatch> watches) {
    for (Class<?> type : statesOf(definition)) {
      if (watches.stream().noneMatch(watch -> watch.type() == type)) {
        watches.add(new StateWatch(around.core().resources().slot(type), definition.name));
      }
    }
    Object receiver = receiverOf(definition);
    return new SystemRun(
        around,
        new Access(definition, receiver),
        receiver,
        type -> watches.stream().filter(watch -> watch.type() == type).findAny().orElseThrow());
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
    return receivers.computeIfAbsent(source, Supplier::get);
  }

  private List<PhaseRun> arrange(List<SystemRun> all) {
    return phaseNames.stream()
        .map(name ->
            new PhaseRun(
                around,
                name,
                all.stream().filter(system -> system.definition().phase.equals(name)).toList()))
        .toList();
  }

  private static boolean isSourceOf(Supplier<?> source, SystemRun system) {
    SystemDescriptor method = system.definition().body.descriptor();
    return method != null && source.equals(method.receiver());
  }

  private static List<Class<?>> statesOf(Definition definition) {
    return Stream.concat(definition.states.stream(), Stream.ofNullable(definition.trigger))
        .<Class<?>>map(Enum::getDeclaringClass)
        .toList();
  }

  private static GatunException unknown(String lead, String label, List<Definition> all) {
    return ScheduleError.UNKNOWN_SYSTEM.exception(
        "%s \"%s\". Add it, or correct the name; the systems start with %s."
            .formatted(lead, label, all.stream().map(system -> system.name).limit(20).toList()));
  }
}
