package dev.gatun.internal.schedule.argument;

import static java.util.Objects.requireNonNull;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Lookup;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Names;
import dev.gatun.relation.Relations;
import dev.gatun.system.Count;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Histogram;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import dev.gatun.system.Parallel;
import dev.gatun.system.Scratch;
import dev.gatun.system.Sum;
import dev.gatun.system.SystemContext;
import dev.gatun.system.Time;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds one thread's arguments for a lambda, by what was declared. */
@SuppressWarnings("unchecked") // Each argument was made for the key that finds it.
public final class LambdaContext implements SystemContext {
  /** The declaring calls, by name. */
  private enum Declaration {
    SUPPLIED,
    LINKS,
    QUERY,
    LOOKUP,
    PREVIOUS,
    READS,
    SENDS,
    RECEIVES,
    REMOVALS,
    SUM,
    COUNT,
    MIN,
    MAX,
    HISTOGRAM
  }

  private final String system;
  private final Map<Declaration, Map<Object, Object>> declared = new EnumMap<>(Declaration.class);

  public LambdaContext(String system, List<Parameter> parameters, @Nullable Object[] arguments) {
    this.system = system;
    for (int i = 0; i < parameters.size(); i++) {
      Object argument = arguments[i];
      switch (parameters.get(i)) {
        case Parameter.OfRow _,
            Parameter.OfEnd _,
            Parameter.OfCell _,
            Parameter.OfLattice _,
            Parameter.OfPlaces _,
            Parameter.OfClaims _ -> {}
        case Parameter.Supplied supplied ->
            put(supplied.isLink() ? Declaration.LINKS : Declaration.SUPPLIED, supplied, argument);
        case Parameter.OfQuery query -> put(Declaration.QUERY, query.key(), argument);
        case Parameter.OfLookup lookup ->
            put(
                lookup.previous() ? Declaration.PREVIOUS : Declaration.LOOKUP,
                lookup.type(),
                argument);
        case Parameter.OfResource resource -> put(Declaration.READS, resource.type(), argument);
        case Parameter.OfWriter writer -> put(Declaration.SENDS, writer.event(), argument);
        case Parameter.OfReader reader -> put(Declaration.RECEIVES, reader.event(), argument);
        case Parameter.OfRemovals removals ->
            put(Declaration.REMOVALS, removals.component(), argument);
        case Parameter.OfReduction reduction ->
            put(Declaration.valueOf(reduction.reducer().name()), reduction.result(), argument);
      }
    }
  }

  @Override
  public Time time() {
    return resource(Time.class);
  }

  @Override
  public Commands commands() {
    return (Commands) get(Declaration.SUPPLIED, Parameter.Supplied.COMMANDS);
  }

  @Override
  public EntityRandom random() {
    return (EntityRandom) get(Declaration.SUPPLIED, Parameter.Supplied.RANDOM);
  }

  @Override
  public Scratch scratch() {
    return (Scratch) get(Declaration.SUPPLIED, Parameter.Supplied.SCRATCH);
  }

  @Override
  public Parallel parallel() {
    return (Parallel) get(Declaration.SUPPLIED, Parameter.Supplied.PARALLEL);
  }

  @Override
  public Hierarchy hierarchy() {
    return (Hierarchy) get(Declaration.LINKS, Parameter.Supplied.HIERARCHY);
  }

  @Override
  public Relations relations() {
    return (Relations) get(Declaration.LINKS, Parameter.Supplied.RELATIONS);
  }

  @Override
  public Names names() {
    return (Names) get(Declaration.LINKS, Parameter.Supplied.NAMES);
  }

  @Override
  public Query<Row> query(QuerySpec spec) {
    return (Query<Row>) get(Declaration.QUERY, spec);
  }

  @Override
  public <R> Query<R> query(Class<R> row) {
    return (Query<R>) get(Declaration.QUERY, row);
  }

  @Override
  public <L extends Lookup<?>> L lookup(Class<L> lookup) {
    return (L) get(Declaration.LOOKUP, lookup);
  }

  @Override
  public <L extends Lookup<?>> L previous(Class<L> lookup) {
    return (L) get(Declaration.PREVIOUS, lookup);
  }

  @Override
  public <T> T resource(Class<T> type) {
    return handle(type).get();
  }

  @Override
  public <T> Optional<T> findResource(Class<T> type) {
    return handle(type).find();
  }

  @Override
  public <T> void setResource(Class<T> type, T value) {
    handle(type).set(value);
  }

  @Override
  public <T> Events.Writer<T> writer(ComponentType<T> event) {
    return (Events.Writer<T>) get(Declaration.SENDS, event);
  }

  @Override
  public <T> Events.Reader<T> reader(ComponentType<T> event) {
    return (Events.Reader<T>) get(Declaration.RECEIVES, event);
  }

  @Override
  public <T> Removals<T> removals(ComponentType<T> component) {
    return (Removals<T>) get(Declaration.REMOVALS, component);
  }

  @Override
  public <R extends Record> Sum<R> sum(Class<R> result) {
    return (Sum<R>) get(Declaration.SUM, result);
  }

  @Override
  public <R extends Record> Count<R> count(Class<R> result) {
    return (Count<R>) get(Declaration.COUNT, result);
  }

  @Override
  public <R extends Record> Min<R> min(Class<R> result) {
    return (Min<R>) get(Declaration.MIN, result);
  }

  @Override
  public <R extends Record> Max<R> max(Class<R> result) {
    return (Max<R>) get(Declaration.MAX, result);
  }

  @Override
  public <R extends Record> Histogram<R> histogram(Class<R> result) {
    return (Histogram<R>) get(Declaration.HISTOGRAM, result);
  }

  private <T> ResourceHandle<T> handle(Class<T> type) {
    return (ResourceHandle<T>) get(Declaration.READS, type);
  }

  private void put(Declaration declaration, Object key, @Nullable Object argument) {
    declared.computeIfAbsent(declaration, _ -> new HashMap<>()).put(key, requireNonNull(argument));
  }

  private Object get(Declaration declaration, Object key) {
    Object argument = declared.getOrDefault(declaration, Map.of()).get(key);
    if (argument == null) {
      throw WorldError.UNDECLARED_ACCESS.exception(
          "The system %s did not declare %s. Declare it with its builder's %s()."
              .formatted(
                  system,
                  key instanceof Class<?> type ? type.getSimpleName() : key,
                  declaration.name().toLowerCase(Locale.ROOT)));
    }
    return argument;
  }
}
