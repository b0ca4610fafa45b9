package dev.gatun.schedule;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Methods;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.simd.effect.Callback;
import dev.gatun.spi.Loop;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.DisjointWrites;
import dev.gatun.system.Expects;
import dev.gatun.system.OnCallingThread;
import dev.gatun.system.Phase;
import dev.gatun.system.SystemContext;
import dev.gatun.system.Time;
import dev.gatun.system.Unsplit;
import dev.gatun.world.World;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A system with its place in a schedule: an annotated method or a lambda. It is immutable, and each
 * setting returns a changed copy. Any number of schedules may use one.
 *
 * {@snippet :
 * SystemSpec.of(PhysicsSystems.MOVE).inPhase(Phase.FIXED).after("input").inState(Mode.PLAYING);
 * }
 */
public final class SystemSpec {
  final Definition definition;

  SystemSpec(Definition definition) {
    this.definition = definition;
  }

  /** Returns an annotated method, with the settings of its annotations. */
  public static SystemSpec of(SystemDescriptor method) {
    return new SystemSpec(Methods.define(method));
  }

  /** Returns a builder for a lambda with declared access. */
  public static SystemBuilder builder(String name) {
    return new SystemBuilder(name);
  }

  /** Returns a system that runs alone, on the calling thread, and may use the world directly. */
  public static SystemSpec exclusive(String name, Action<World> action) {
    requireNonNull(action, "The action is null");
    Loop loop = (arguments, rows, from, to) -> action.run((World) requireNonNull(arguments[0]));
    return new SystemSpec(
        new Definition(
            name, new Body(Body.Kind.ONCE, null, List.of(Parameter.Supplied.WORLD), loop, null)));
  }

  /** Returns a barrier, at which the commands of all systems before it in its phase are applied. */
  public static SystemSpec sync() {
    return new SystemSpec(new Definition("sync", Body.SYNC));
  }

  /** Returns the name. In a schedule that has it already, it gets a number such as {@code #2}. */
  public String name() {
    return definition.name;
  }

  /** Returns what the system reads and writes. */
  public SystemAccess access() {
    return SystemAccess.of(Access.of(definition, null));
  }

  /** Renames the system. Its random numbers depend on its name. */
  public SystemSpec named(String name) {
    return with(copy -> copy.name = Definition.checkName(name));
  }

  /** Moves the system to a {@link Phase}, or to one that the schedule's builder added. */
  public SystemSpec inPhase(String phase) {
    return with(copy -> {
      copy.phase = Definition.checkName(phase);
      copy.trigger = null;
    });
  }

  /** Adds the system to a set, whose members are ordered, enabled and removed as one. */
  public SystemSpec inSet(String set) {
    return with(copy -> copy.sets.add(Definition.checkName(set)));
  }

  /** Makes the system finish before the named system or set starts. */
  public SystemSpec before(String name) {
    return with(copy -> copy.before.add(Definition.checkName(name)));
  }

  /** Makes the system finish before any that calls this method starts. */
  public SystemSpec before(SystemDescriptor method) {
    return before(Methods.setOf(method));
  }

  /** Makes the system start after the named system or set. It does not apply their commands. */
  public SystemSpec after(String name) {
    return with(copy -> copy.after.add(Definition.checkName(name)));
  }

  /** Makes the system start after all that call this method. It does not apply their commands. */
  public SystemSpec after(SystemDescriptor method) {
    return after(Methods.setOf(method));
  }

  /**
   * Skips the system unless the world has the resource and it passes the test. That counts as a
   * read, and is made just before the system would start, on any thread.
   */
  public <T> SystemSpec runIf(Class<T> resource, Predicate<? super T> test) {
    requireNonNull(resource, "The resource is null");
    requireNonNull(test, "The test is null");
    return with(new Definition.Condition<T>(resource, test, new Callback(Predicate.class, test)));
  }

  /** Skips the system unless a test of something outside the world passes, on any thread. */
  public SystemSpec runIf(BooleanSupplier test) {
    requireNonNull(test, "The test is null");
    Callback code = new Callback(BooleanSupplier.class, test);
    return with(new Definition.Condition<>(Time.class, _ -> test.getAsBoolean(), code));
  }

  /** Runs the system only in steps whose number is a multiple of this one. */
  public SystemSpec every(int steps) {
    Settings.checkPositive("The interval of " + name(), steps);
    return with(new Definition.Condition<>(Time.class, time -> time.tick() % steps == 0, null));
  }

  /**
   * Runs the system only in this state, or in another of its enum that is given too. A state is an
   * enum resource; a new value takes effect at the start of the next tick.
   */
  public SystemSpec inState(Enum<?> state) {
    return with(copy -> copy.states.add(requireNonNull(state)));
  }

  /** Runs the system only when the state begins, as the first one does too. */
  public SystemSpec onEnter(Enum<?> state) {
    return triggeredBy(state, Definition.ENTER);
  }

  /** Runs the system only when the state ends, before those that enter the next. */
  public SystemSpec onExit(Enum<?> state) {
    return triggeredBy(state, Definition.EXIT);
  }

  /** Acts as {@link OnCallingThread}. */
  public SystemSpec onCallingThread() {
    return with(copy -> copy.pinned = true);
  }

  /** Acts as {@link Unsplit}. */
  public SystemSpec unsplit() {
    return with(copy -> copy.unsplit = "it is declared unsplit");
  }

  /** Acts as {@link DisjointWrites}, also for what a lambda captured. */
  public SystemSpec disjointWrites() {
    return with(copy -> copy.disjointWrites = true);
  }

  /** Makes the system wait until the schedule enables it. */
  public SystemSpec disabled() {
    return with(copy -> copy.enabled = false);
  }

  /** Acts as {@link Expects}. */
  public SystemSpec expects(
      List<ComponentType<?>> of, List<ComponentType<?>> needed, Expects.Missing missing) {
    return with(copy ->
        copy.expectations.add(
            new Definition.Expected(List.copyOf(of), List.copyOf(needed), missing)));
  }

  @Override
  public String toString() {
    return name();
  }

  private SystemSpec triggeredBy(Enum<?> state, String phase) {
    return with(copy -> {
      copy.phase = phase;
      copy.trigger = requireNonNull(state);
    });
  }

  private SystemSpec with(Definition.Condition<?> condition) {
    return with(copy -> copy.conditions.add(condition));
  }

  private SystemSpec with(Consumer<Definition> change) {
    Definition copy = definition.copy();
    change.accept(copy);
    return new SystemSpec(copy);
  }

  /**
   * A lambda that runs once.
   *
   * @param <T> what it gets
   */
  @FunctionalInterface
  public interface Action<T> {
    /** Runs the system. What it throws ends the tick. */
    void run(T argument) throws Exception;
  }

  /**
   * A lambda that runs for each row or chunk.
   *
   * @param <T> what it visits
   */
  @FunctionalInterface
  public interface Visitor<T> {
    /** Visits one. What it throws ends the tick. */
    void visit(T visited, SystemContext context) throws Exception;
  }
}
