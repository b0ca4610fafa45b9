package dev.gatun.schedule;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Event;
import dev.gatun.component.Lookup;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.value.ViewType;
import dev.gatun.query.Chunk;
import dev.gatun.query.QueryRow;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.simd.effect.Callback;
import dev.gatun.spi.Loop;
import dev.gatun.system.Count;
import dev.gatun.system.Each;
import dev.gatun.system.Histogram;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import dev.gatun.system.Previous;
import dev.gatun.system.Shuffled;
import dev.gatun.system.Sum;
import dev.gatun.system.SystemContext;
import dev.gatun.system.Time;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Declares what a lambda uses, which it then gets from its {@link SystemContext}. Not thread-safe.
 *
 * {@snippet :
 * SystemSpec age =
 *     SystemSpec.builder("age")
 *         .stateless()
 *         .each(QuerySpec.builder().write(Age.class).build(), (row, context) -> {
 *           AgeMut view = row.view(AgeMut.class);
 *           view.seconds(view.seconds() + context.time().delta());
 *         });
 * }
 */
public final class SystemBuilder {
  private final String name;
  private final Set<Parameter> parameters =
      new LinkedHashSet<>(
          List.of(
              Parameter.Supplied.COMMANDS,
              Parameter.Supplied.RANDOM,
              Parameter.Supplied.SCRATCH,
              Parameter.Supplied.PARALLEL));
  private final Map<Class<?>, Boolean> resources = new LinkedHashMap<>(Map.of(Time.class, false));
  private boolean stateless;

  SystemBuilder(String name) {
    this.name = Definition.checkName(name);
  }

  /**
   * Promises that the lambda changes nothing that it captured, so that its rows may be split. They
   * are not if its bytecode shows such a change all the same.
   */
  public SystemBuilder stateless() {
    stateless = true;
    return this;
  }

  /** Declares parents, relations and names. They change only at barriers, so nothing conflicts. */
  public SystemBuilder links() {
    return declare(Parameter.Supplied.HIERARCHY)
        .declare(Parameter.Supplied.RELATIONS)
        .declare(Parameter.Supplied.NAMES);
  }

  /** Declares a query. */
  public SystemBuilder query(QuerySpec spec) {
    return declare(new Parameter.OfQuery(spec, RowType.of(spec)));
  }

  /** Declares a query for a record marked {@link QueryRow}, or for a single view. */
  public SystemBuilder query(Class<?> row) {
    return declare(new Parameter.OfQuery(row, RowType.of(row)));
  }

  /** Declares a lookup, such as {@code PositionLookup} or {@code PositionLookup.Mut}. */
  public SystemBuilder lookup(Class<? extends Lookup<?>> lookup) {
    return declare(new Parameter.OfLookup(lookup, ViewType.of(lookup), false));
  }

  /** Declares a read-only lookup as {@link Previous} does. */
  public SystemBuilder previous(Class<? extends Lookup<?>> lookup) {
    return declare(new Parameter.OfLookup(lookup, ViewType.of(lookup), true));
  }

  /** Declares a resource that the system does not change. */
  public SystemBuilder readsResource(Class<?> resource) {
    resources.putIfAbsent(checkResource(resource), false);
    return this;
  }

  /**
   * Declares a resource that the system changes or replaces. The world need not have it, so a class
   * can also stand for something outside, such as an interpreter that systems must take turns with.
   */
  public SystemBuilder writesResource(Class<?> resource) {
    resources.put(checkResource(resource), true);
    return this;
  }

  /** Declares a writer of events. */
  public SystemBuilder sends(ComponentType<?> event) {
    return declare(new Parameter.OfWriter(event));
  }

  /** Declares a writer of events. */
  public SystemBuilder sends(Class<?> event) {
    return sends(ComponentType.of(event));
  }

  /** Declares a reader of events. */
  public SystemBuilder receives(ComponentType<?> event) {
    return declare(new Parameter.OfReader(event));
  }

  /** Declares a reader of events. */
  public SystemBuilder receives(Class<?> event) {
    return receives(ComponentType.of(event));
  }

  /** Declares a reader of the entities that lose a component. */
  public SystemBuilder removals(ComponentType<?> component) {
    return declare(new Parameter.OfRemovals(component));
  }

  /** Declares a reader of the entities that lose a component. */
  public SystemBuilder removals(Class<?> component) {
    return removals(ComponentType.of(component));
  }

  /** Declares a {@link Sum}. */
  public SystemBuilder sum(Class<? extends Record> result) {
    return declare(new Parameter.OfReduction(Parameter.Reducer.SUM, result, 0));
  }

  /** Declares a {@link Count}. */
  public SystemBuilder count(Class<? extends Record> result) {
    return declare(new Parameter.OfReduction(Parameter.Reducer.COUNT, result, 0));
  }

  /** Declares a {@link Min}. */
  public SystemBuilder min(Class<? extends Record> result) {
    return declare(new Parameter.OfReduction(Parameter.Reducer.MIN, result, 0));
  }

  /** Declares a {@link Max}. */
  public SystemBuilder max(Class<? extends Record> result) {
    return declare(new Parameter.OfReduction(Parameter.Reducer.MAX, result, 0));
  }

  /** Declares a {@link Histogram}. */
  public SystemBuilder histogram(Class<? extends Record> result, int bins) {
    return declare(new Parameter.OfReduction(Parameter.Reducer.HISTOGRAM, result, bins));
  }

  /** Returns a system that runs once a step. */
  public SystemSpec once(SystemSpec.Action<SystemContext> action) {
    requireNonNull(action, "The action is null");
    return build(
        Body.Kind.ONCE,
        null,
        new Callback(SystemSpec.Action.class, action),
        (arguments, rows, from, to) -> action.run(contextOf(arguments)));
  }

  /** Returns a system that runs for each match. An {@link Each} method is several times faster. */
  public SystemSpec each(QuerySpec query, SystemSpec.Visitor<Row> visitor) {
    return forRows(Body.Kind.EACH, query, visitor);
  }

  /** Returns a system that runs for each match in a random order, as {@link Shuffled} describes. */
  public SystemSpec eachShuffled(QuerySpec query, SystemSpec.Visitor<Row> visitor) {
    return forRows(Body.Kind.SHUFFLED, query, visitor);
  }

  private SystemSpec forRows(Body.Kind kind, QuerySpec query, SystemSpec.Visitor<Row> visitor) {
    requireNonNull(visitor, "The visitor is null");
    return build(
        kind,
        requireNonNull(query, "The query is null"),
        new Callback(SystemSpec.Visitor.class, visitor),
        (arguments, rows, from, to) -> {
          Row current = (Row) requireNonNull(arguments[0]);
          SystemContext context = contextOf(arguments);
          for (int row = from; row < to; row++) {
            rows.moveTo(row);
            visitor.visit(current, context);
          }
        });
  }

  /** Returns a system that runs for each chunk that has matches. */
  public SystemSpec eachChunk(QuerySpec query, SystemSpec.Visitor<Chunk> visitor) {
    requireNonNull(visitor, "The visitor is null");
    return build(
        Body.Kind.EACH_CHUNK,
        requireNonNull(query, "The query is null"),
        new Callback(SystemSpec.Visitor.class, visitor),
        (arguments, rows, from, to) ->
            visitor.visit((Chunk) requireNonNull(arguments[0]), contextOf(arguments)));
  }

  private SystemSpec build(Body.Kind kind, @Nullable QuerySpec query, Callback lambda, Loop loop) {
    List<Parameter> all = new ArrayList<>();
    if (query != null) {
      all.add(
          new Parameter.OfRow(
              new RowParameter(
                  kind == Body.Kind.EACH_CHUNK ? Chunk.class : Row.class, null, false)));
    }
    all.addAll(parameters);
    resources.forEach(
        (type, writes) -> all.add(new Parameter.OfResource(type, Parameter.Form.HANDLE, writes)));
    Definition definition = new Definition(name, new Body(kind, query, all, loop, null));
    definition.lambda = lambda;
    definition.mayKeepState = !stateless;
    return new SystemSpec(definition);
  }

  private SystemBuilder declare(Parameter parameter) {
    parameters.add(parameter);
    return this;
  }

  private Class<?> checkResource(Class<?> type) {
    if (type.isAnnotationPresent(Component.class) || type.isAnnotationPresent(Event.class)) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s declares %s as a resource. Put a component in a query, and an event in sends() or receives()."
              .formatted(name, type.getSimpleName()));
    }
    return type;
  }

  private static SystemContext contextOf(@Nullable Object[] arguments) {
    return (SystemContext) requireNonNull(arguments[arguments.length - 1]);
  }
}
