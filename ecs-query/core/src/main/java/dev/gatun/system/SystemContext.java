package dev.gatun.system;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Lookup;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Names;
import dev.gatun.relation.Relations;
import java.util.Optional;

/**
 * What a lambda system may use, on one thread and during the call that gets it. Asking for
 * something that the system did not declare throws. The first five need no declaration.
 */
public interface SystemContext {
  /** Returns the current step. */
  Time time();

  /** Returns commands, which are applied at the next barrier. */
  Commands commands();

  /** Returns the current entity's random numbers. */
  EntityRandom random();

  /** Returns temporary memory. */
  Scratch scratch();

  /** Returns the schedule's threads. */
  Parallel parallel();

  /** Returns parents and children, if the system declared that it reads links. */
  Hierarchy hierarchy();

  /** Returns relations, if the system declared that it reads links. */
  Relations relations();

  /** Returns names, if the system declared that it reads links. */
  Names names();

  /** Returns the query that was declared with this very object. */
  Query<Row> query(QuerySpec spec);

  /** Returns the query that was declared with this record or view. */
  <R> Query<R> query(Class<R> row);

  /** Returns a lookup, such as {@code PositionLookup}. */
  <L extends Lookup<?>> L lookup(Class<L> lookup);

  /** Returns a lookup of the values from before the system started. */
  <L extends Lookup<?>> L previous(Class<L> lookup);

  /** Returns a resource, or throws if the world has none. */
  <T> T resource(Class<T> type);

  /** Returns a resource, if the world has one. */
  <T> Optional<T> findResource(Class<T> type);

  /** Replaces a resource that the system writes. */
  <T> void setResource(Class<T> type, T value);

  /** Returns the writer of an event. */
  <T> Events.Writer<T> writer(ComponentType<T> event);

  /** Returns the writer of an event. */
  default <T> Events.Writer<T> writer(Class<T> event) {
    return writer(ComponentType.of(event));
  }

  /** Returns the system's reader of an event. */
  <T> Events.Reader<T> reader(ComponentType<T> event);

  /** Returns the system's reader of an event. */
  default <T> Events.Reader<T> reader(Class<T> event) {
    return reader(ComponentType.of(event));
  }

  /** Returns the system's reader of the entities that lost a component. */
  <T> Removals<T> removals(ComponentType<T> component);

  /** Returns the system's reader of the entities that lost a component. */
  default <T> Removals<T> removals(Class<T> component) {
    return removals(ComponentType.of(component));
  }

  /** Returns the sum with this result. */
  <R extends Record> Sum<R> sum(Class<R> result);

  /** Returns the count with this result. */
  <R extends Record> Count<R> count(Class<R> result);

  /** Returns the minimum with this result. */
  <R extends Record> Min<R> min(Class<R> result);

  /** Returns the maximum with this result. */
  <R extends Record> Max<R> max(Class<R> result);

  /** Returns the histogram with this result. */
  <R extends Record> Histogram<R> histogram(Class<R> result);
}
