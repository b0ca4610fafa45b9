package dev.gatun.internal.schedule;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Definition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The names and sets of a schedule's systems, and the orderings that use them. A new system is
 * checked against those that it is ordered with, and not against all.
 */
final class Labels {
  private final List<String> phaseNames;
  private final Map<String, Definition> byName = new LinkedHashMap<>();
  private final Map<String, Set<Definition>> members = new HashMap<>();
  private final Map<String, Set<Definition>> declaredBefore = new HashMap<>();
  private final Map<String, Set<Definition>> declaredAfter = new HashMap<>();

  /** Includes those of removed systems, so that orderings which name them stay valid. */
  private final Set<String> known;

  /** For a name that was added more than once: no lower number is free. */
  private final Map<String, Integer> nextNumber = new HashMap<>();

  Labels(List<String> phaseNames, Set<String> declaredSets) {
    this.phaseNames = phaseNames;
    this.known = new HashSet<>(declaredSets);
  }

  /** Returns the system or the members of the set, or throws if the name was never known. */
  Collection<Definition> named(String label) {
    if (!known.contains(label)) {
      throw unknown("The schedule has no system or set", label);
    }
    return members.getOrDefault(label, Set.of());
  }

  /** Files a system, unchecked. If its name is taken, that gets a number. */
  void add(Definition system) {
    String wanted = system.name;
    while (byName.putIfAbsent(system.name, system) != null) {
      system.name = wanted + "#" + nextNumber.merge(wanted, 2, (number, _) -> number + 1);
    }
    file(members, system.labels(), system);
    file(declaredBefore, system.before, system);
    file(declaredAfter, system.after, system);
  }

  void remove(Definition system) {
    byName.remove(system.name);
    nextNumber.clear();
    unfile(members, system.labels(), system);
    unfile(declaredBefore, system.before, system);
    unfile(declaredAfter, system.after, system);
  }

  /** Throws if a new system names an unknown phase or label, or is ordered against the phases. */
  void check(Definition system) {
    boolean ofState = isOfState(system.phase);
    if (!phaseNames.contains(system.phase) || (ofState && system.trigger == null)) {
      throw ScheduleError.UNKNOWN_SYSTEM.exception(
          "%s is in the phase \"%s\", which the schedule does not offer. Add it to the builder, or use one of %s."
              .formatted(
                  system.name,
                  system.phase,
                  phaseNames.stream().filter(name -> !isOfState(name)).toList()));
    }
    List<String> ordered = new ArrayList<>(system.before);
    ordered.addAll(system.after);
    for (String label : ordered) {
      if (!known.contains(label) && !members.containsKey(label)) {
        throw unknown(system.name + " is ordered against the unknown system or set", label);
      }
    }
    for (Definition other : earlierThan(system)) {
      checkPhases(other, system);
    }
    for (Definition other : laterThan(system)) {
      checkPhases(system, other);
    }
  }

  /** Makes the labels of a system that was accepted known for good. */
  void accept(Definition system) {
    known.addAll(system.labels());
  }

  /** Returns false if the orderings surely do not lead from a system back to it. */
  boolean mayBeInCycle(Definition system) {
    if (earlierThan(system).isEmpty()) {
      return false;
    }
    Set<Definition> reached = new HashSet<>();
    Deque<Definition> open = new ArrayDeque<>(List.of(system));
    while (!open.isEmpty() && !reached.contains(system)) {
      laterThan(open.pop()).stream().filter(reached::add).forEach(open::push);
    }
    return reached.contains(system);
  }

  private List<Definition> earlierThan(Definition system) {
    List<Definition> found = others(members, system.after, system);
    found.addAll(others(declaredBefore, system.labels(), system));
    return found;
  }

  private List<Definition> laterThan(Definition system) {
    List<Definition> found = others(members, system.before, system);
    found.addAll(others(declaredAfter, system.labels(), system));
    return found;
  }

  /** A member may be ordered against the rest of its own set. */
  private static List<Definition> others(
      Map<String, Set<Definition>> index, List<String> labels, Definition system) {
    List<Definition> found = new ArrayList<>();
    for (String label : labels) {
      for (Definition other : index.getOrDefault(label, Set.of())) {
        if (!other.equals(system) || label.equals(system.name)) {
          found.add(other);
        }
      }
    }
    return found;
  }

  private void checkPhases(Definition first, Definition second) {
    int later = phaseNames.indexOf(second.phase);
    // A phase that is unknown gets an error of its own.
    if (later >= 0 && phaseNames.indexOf(first.phase) > later) {
      throw ScheduleError.ORDER_CYCLE.exception(
          "%s must run before %s, but its phase \"%s\" comes after \"%s\". Move one of them, or remove the ordering."
              .formatted(first.name, second.name, first.phase, second.phase));
    }
  }

  private GatunException unknown(String lead, String label) {
    return ScheduleError.UNKNOWN_SYSTEM.exception(
        "%s \"%s\". Add it, or correct the name; the systems start with %s."
            .formatted(lead, label, byName.keySet().stream().limit(20).toList()));
  }

  private static boolean isOfState(String phase) {
    return phase.equals(Definition.EXIT) || phase.equals(Definition.ENTER);
  }

  private static void file(
      Map<String, Set<Definition>> index, List<String> labels, Definition system) {
    labels.forEach(label -> index.computeIfAbsent(label, _ -> new LinkedHashSet<>()).add(system));
  }

  private static void unfile(
      Map<String, Set<Definition>> index, List<String> labels, Definition system) {
    for (String label : labels) {
      index.computeIfPresent(label, (_, set) -> set.remove(system) && set.isEmpty() ? null : set);
    }
  }
}
