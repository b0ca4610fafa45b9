package dev.gatun.internal.schedule.model;

import dev.gatun.component.ComponentType;
import dev.gatun.error.ScheduleError;
import dev.gatun.simd.effect.Callback;
import dev.gatun.system.Expects;
import dev.gatun.system.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A system with its place in a schedule. Only a fresh copy is ever changed. */
public final class Definition {
  /** The phase of the systems that run when a state ends. */
  public static final String EXIT = "exit";

  /** The phase of the systems that run when a state begins. */
  public static final String ENTER = "enter";

  /** Lets a system run while a resource passes a test, which calls the program's code, if any. */
  public record Condition<T>(
      Class<T> resource, Predicate<? super T> test, @Nullable Callback code) {}

  /** The components that entities with some others must have. */
  public record Expected(
      List<ComponentType<?>> of, List<ComponentType<?>> needed, Expects.Missing missing) {}

  public final Body body;
  public final List<String> sets = new ArrayList<>();
  public final List<String> before = new ArrayList<>();
  public final List<String> after = new ArrayList<>();
  public final List<Condition<?>> conditions = new ArrayList<>();
  public final List<Enum<?>> states = new ArrayList<>();
  public final List<Expected> expectations = new ArrayList<>();
  public String name;
  public String phase = Phase.UPDATE;

  /** The state whose start or end runs the system, in those two phases. */
  public @Nullable Enum<?> trigger;

  public boolean pinned;
  public boolean enabled = true;

  /** Why the user keeps the system's rows on one thread, if so. */
  public @Nullable String unsplit;

  /** Whether the user promises that no row touches what another writes in shared objects. */
  public boolean disjointWrites;

  /** The program's function that the body calls, if it has no method. */
  public @Nullable Callback lambda;

  /** Whether that function is not declared stateless. */
  public boolean mayKeepState;

  public Definition(String name, Body body) {
    this.name = checkName(name);
    this.body = body;
  }

  public static String checkName(String name) {
    if (name.isBlank()) {
      throw ScheduleError.BAD_SETTING.exception(
          "The name of a system, set or phase is blank. Give it some text.");
    }
    return name;
  }

  public Definition copy() {
    return copy(body);
  }

  Definition copy(Body with) {
    Definition copy = new Definition(name, with);
    copy.sets.addAll(sets);
    copy.before.addAll(before);
    copy.after.addAll(after);
    copy.conditions.addAll(conditions);
    copy.states.addAll(states);
    copy.expectations.addAll(expectations);
    copy.phase = phase;
    copy.trigger = trigger;
    copy.pinned = pinned;
    copy.enabled = enabled;
    copy.unsplit = unsplit;
    copy.disjointWrites = disjointWrites;
    copy.lambda = lambda;
    copy.mayKeepState = mayKeepState;
    return copy;
  }

  /** Returns all that the system answers to: its name and its sets. */
  public List<String> labels() {
    List<String> labels = new ArrayList<>(sets);
    labels.addFirst(name);
    return labels;
  }

  /** Returns whether the system runs only when start-up or a change of state calls for it. */
  public boolean isTriggered() {
    return phase.equals(Phase.STARTUP) || phase.equals(EXIT) || phase.equals(ENTER);
  }
}
