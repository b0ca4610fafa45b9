package dev.gatun.internal.schedule.run;

import dev.gatun.component.ComponentType;
import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.SimdError;
import dev.gatun.internal.event.RingReader;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.ViewReuse;
import dev.gatun.internal.schedule.argument.Reduction;
import dev.gatun.internal.schedule.argument.RowRandom;
import dev.gatun.internal.schedule.argument.RunHook;
import dev.gatun.internal.schedule.edge.EdgePlan;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.run.Bindings.SystemState;
import dev.gatun.internal.schedule.trace.Monitor;
import dev.gatun.internal.world.ResourceEntry;
import dev.gatun.simd.effect.Effects;
import dev.gatun.spi.Loop;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.Phase;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One system in one world. One thread runs it at a time, and may have others help with its rows.
 */
public final class SystemRun {
  private final ScheduleContext context;
  private final Access access;
  private final @Nullable Object receiver;
  private final String name;
  private final long nameKey;
  private final boolean triggered;
  private final @Nullable SystemKernel kernel;
  private final BooleanSupplier[] conditions;
  private final Expectation[] expectations;
  private final Bindings bindings;
  private final QueryPlan[] plans;
  private final RingReader[] readers;
  private final RunHook[] hooks;
  private final @Nullable SystemCommands commands;
  private final Splitter splitter;
  private final Timing timing = new Timing();
  private boolean matched;

  /** {@code states} gives the watch of a kind of state. */
  public SystemRun(
      ScheduleContext context,
      Access access,
      @Nullable Object receiver,
      Function<Class<?>, StateWatch> states) {
    Definition definition = access.definition();
    SystemDescriptor method = definition.body.descriptor();
    this.context = context;
    this.access = access;
    this.receiver = receiver;
    this.name = definition.name;
    this.nameKey = RowRandom.keyOfName(name);
    this.triggered = definition.isTriggered();
    this.kernel =
        method != null && definition.body.hasKernel()
            ? SystemKernel.of(method, context.simd())
            : null;
    this.conditions = conditionsOf(definition, states);
    this.expectations = expectationsOf(definition);
    this.bindings = new Bindings(context, access);
    refuseUnmetSimd(method);
    this.plans = bindings.running.toArray(new QueryPlan[0]);
    List<RingReader> all = new ArrayList<>(bindings.state.readers);
    for (QueryPlan plan : bindings.state.plans) {
      all.addAll(plan.removalReaders());
    }
    this.hooks = bindings.spaces.hooks.toArray(new RunHook[0]);
    this.readers = all.toArray(new RingReader[0]);
    this.commands =
        bindings.commands == null
            ? null
            : new SystemCommands(bindings.commands, access, context.core());
    Loop loop = kernel != null ? kernel : definition.body.loop();
    this.splitter =
        new Splitter(
            context,
            access,
            bindings,
            kernel,
            number -> new WorkerState(definition, bindings, commands, loop, receiver, number));
    bindings.state.enabled = definition.enabled;
    bindings.state.pending = definition.phase.equals(Phase.STARTUP);
  }

  /**
   * Does the work that each method needs once in a JVM: this thread makes the scalar loops while
   * another finds the effects.
   */
  public static void prepare(List<Definition> systems) {
    List<Method> methods = new ArrayList<>();
    for (Definition system : systems) {
      SystemDescriptor method = system.body.descriptor();
      if (method != null
          && Modifier.isStatic(method.method().getModifiers())
          && !system.body.isExclusive()) {
        methods.add(method.method());
      }
    }
    Effects.prefetch(methods, ViewReuse::isView);
    for (Definition system : systems) {
      SystemDescriptor method = system.body.descriptor();
      if (method != null && system.body.hasKernel()) {
        SystemKernel.prepare(method);
      }
    }
  }

  public Access access() {
    return access;
  }

  public Definition definition() {
    return access.definition();
  }

  /** Returns the object whose method the system is, if there is one. */
  public @Nullable Object receiver() {
    return receiver;
  }

  public SystemState state() {
    return bindings.state;
  }

  public List<Reduction> reductions() {
    return bindings.reductions;
  }

  public Timing timing() {
    return timing;
  }

  public @Nullable SystemKernel kernel() {
    return kernel;
  }

  /** Returns the system's edges, if it has {@code @At} views. */
  public @Nullable EdgePlan edges() {
    return bindings.edges;
  }

  /** Returns whether its rows now run on lanes. */
  public boolean isVectorized() {
    return kernel != null
        && kernel.isVectorized()
        && !access.keepsViews()
        && (bindings.edges == null || bindings.edges.whyNotGathered() == null);
  }

  /** Returns whether the system would run now, if its conditions hold. */
  public boolean isDue() {
    return bindings.state.enabled && (!triggered || bindings.state.pending);
  }

  /** Returns whether the system has queries, and none has matched in any run. */
  public boolean hasNeverMatched() {
    return plans.length > 0 && !matched;
  }

  public boolean hasExpectations() {
    return expectations.length > 0;
  }

  public boolean takesCommands() {
    return commands != null;
  }

  /** Reports or repairs what the system expects. The calling thread holds the world. */
  public void enforceExpectations() {
    for (Expectation expectation : expectations) {
      expectation.enforce();
    }
  }

  /**
   * Runs the system if it is due and its conditions hold. Returns what it threw, and never throws.
   *
   * @param step the number of the tick, or the complement of a fixed step's
   */
  public @Nullable Throwable run(long stamp, long step) {
    if (!isDue()) {
      return null;
    }
    Throwable thrown;
    try {
      thrown = conditionsHold() ? runMeasured(stamp, step) : null;
    } catch (Throwable fromCondition) {
      thrown = fromCondition;
    }
    if (thrown == null) {
      bindings.state.pending = false;
    }
    return thrown;
  }

  /**
   * Returns the error for what {@link #run} returned. It calls the user's code, so it may throw.
   */
  public GatunException explainFailure(Throwable thrown) {
    if (thrown instanceof GatunException own && own.blames(name)) {
      return own;
    }
    return ScheduleError.SYSTEM_FAILED.exception(
        "The system %s failed: %s".formatted(name, describe(thrown)), thrown);
  }

  /** Applies the commands of the last run. The calling thread holds the world. */
  public void applyCommands() {
    if (commands == null || commands.isEmpty()) {
      return;
    }
    Monitor.Span span = context.monitor().open(Monitor.Level.COMMANDS, name);
    try {
      commands.apply();
    } catch (RuntimeException | Error e) {
      throw ScheduleError.SYSTEM_FAILED.exception(
          "A command of the system %s, or an observer of it, failed: %s"
              .formatted(name, describe(e)),
          e);
    } finally {
      Monitor.end(span);
    }
  }

  /** Says in words why the system does or does not visit an entity. */
  public String explain(long entity) {
    QueryPlan plan = bindings.plan;
    if (plan != null) {
      return name + " " + plan.explain(entity);
    }
    List<QueryPlan> queries = bindings.state.plans;
    return queries.isEmpty()
        ? name
            + (bindings.cells == null ? " runs once" : " runs for cells")
            + ", and visits no entities."
        : queries.stream()
            .map(query -> "A query of " + name + " " + query.explain(entity))
            .collect(Collectors.joining(" "));
  }

  public void close() {
    splitter.close();
    bindings.close();
  }

  private void refuseUnmetSimd(@Nullable SystemDescriptor method) {
    String obstacle = bindings.edges == null ? null : bindings.edges.obstacle();
    if (obstacle != null
        && method != null
        && method.method().getAnnotation(Each.class).simd() == Each.Simd.REQUIRED) {
      bindings.close();
      throw SimdError.NOT_VECTORIZABLE.exception(
          "%s requires SIMD, but %s. Change that, or drop simd = REQUIRED."
              .formatted(method, obstacle));
    }
  }

  private boolean conditionsHold() {
    for (BooleanSupplier condition : conditions) {
      if (!condition.getAsBoolean()) {
        timing.skip();
        return false;
      }
    }
    return true;
  }

  private @Nullable Throwable runMeasured(long stamp, long step) {
    Monitor.Span span = context.monitor().open(Monitor.Level.SYSTEM, name);
    long start = System.nanoTime();
    bindings.scope.begin(stamp);
    Throwable thrown;
    try {
      thrown = execute(stamp, step);
    } catch (Throwable direct) {
      thrown = direct;
    }
    bindings.scope.end();
    for (RunHook hook : hooks) {
      hook.end();
    }
    if (commands != null) {
      commands.endRun();
    }
    for (QueryPlan plan : plans) {
      if (thrown == null) {
        plan.end();
      } else {
        plan.abandon();
      }
    }
    if (thrown == null) {
      long nanos = System.nanoTime() - start;
      timing.add(nanos);
      splitter.measured(nanos);
      if (kernel != null) {
        kernel.spent(nanos, context.pool().threads());
      }
    } else {
      bindings.channels.forEach(Channel::discard);
    }
    Monitor.end(span);
    return thrown;
  }

  private @Nullable Throwable execute(long stamp, long step) throws Exception {
    for (RingReader reader : readers) {
      reader.markInUse();
    }
    // Mixing a key is a noticeable part of a short run.
    long key = bindings.draws ? RowRandom.keyOfRun(context.core().seed(), step, nameKey) : 0;
    splitter.prepare(key);
    for (RunHook hook : hooks) {
      hook.begin(step, key);
    }
    for (int i = 0; i < bindings.previous.size(); i++) {
      bindings.previous.get(i).capture();
    }
    for (int i = 0; i < bindings.bySlot.size(); i++) {
      bindings.bySlot.get(i).prepare();
    }
    for (int i = 0; i < plans.length; i++) {
      plans[i].begin(stamp);
      matched |= plans[i].chunkCount() > 0;
    }
    boolean shuffled = definition().body.kind() == Body.Kind.SHUFFLED;
    int chunks = bindings.plan == null || shuffled ? 1 : bindings.plan.chunkCount();
    if (bindings.cells != null) {
      bindings.cells.begin();
      chunks = bindings.cells.lines();
    } else if (bindings.edges != null) {
      bindings.edges.begin(stamp);
      chunks = bindings.edges.groups().batchCount();
    }
    for (int i = 0; i < bindings.reductions.size(); i++) {
      bindings.reductions.get(i).begin(chunks);
    }
    Throwable thrown = splitter.run();
    for (int i = 0; thrown == null && i < bindings.events.size(); i++) {
      bindings.events.get(i).reserve();
    }
    for (int i = 0; thrown == null && i < hooks.length; i++) {
      hooks[i].finish();
    }
    for (int i = 0; thrown == null && i < bindings.reductions.size(); i++) {
      bindings.reductions.get(i).finish();
    }
    for (int i = 0; thrown == null && i < bindings.events.size(); i++) {
      bindings.events.get(i).deliver();
    }
    return thrown;
  }

  private static String describe(Throwable thrown) {
    return thrown instanceof GatunException
        ? String.valueOf(thrown.getMessage())
        : thrown.toString();
  }

  private Expectation[] expectationsOf(Definition definition) {
    List<Expectation> all = new ArrayList<>();
    for (Definition.Expected expected : definition.expectations) {
      for (ComponentType<?> needed : expected.needed()) {
        all.add(new Expectation(context.core(), name, expected, needed));
      }
    }
    return all.toArray(new Expectation[0]);
  }

  private BooleanSupplier[] conditionsOf(
      Definition definition, Function<Class<?>, StateWatch> states) {
    List<BooleanSupplier> all = new ArrayList<>();
    List<Enum<?>> allowed = List.copyOf(definition.states);
    Set<Class<?>> types = new LinkedHashSet<>();
    for (Enum<?> state : allowed) {
      types.add(state.getDeclaringClass());
    }
    for (Class<?> type : types) {
      StateWatch watch = states.apply(type);
      all.add(() -> watch.entered() instanceof Enum<?> state && allowed.contains(state));
    }
    for (Definition.Condition<?> condition : definition.conditions) {
      all.add(conditionOf(condition));
    }
    return all.toArray(new BooleanSupplier[0]);
  }

  private <T> BooleanSupplier conditionOf(Definition.Condition<T> condition) {
    ResourceEntry<T> entry = context.core().resources().entry(condition.resource());
    return () -> {
      T value = entry.find();
      return value != null && condition.test().test(value);
    };
  }
}
