package dev.gatun.query;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Ref;

/**
 * One match of a query that was built at run time. It reaches only what the terms read or write. It
 * is valid as long as a view from the same query is.
 */
public interface Row {
  /** Returns the entity. */
  long entity();

  /** Returns whether the entity has a component that the query reads or writes. */
  boolean has(ComponentType<?> component);

  /** Returns whether the entity has a component that the query reads or writes. */
  default boolean has(Class<?> component) {
    return has(ComponentType.of(component));
  }

  /** Returns a copy of a component. */
  <T> T get(ComponentType<T> component);

  /** Returns a copy of a component. */
  default <T> T get(Class<T> component) {
    return get(ComponentType.of(component));
  }

  /** Replaces a component that the query writes. Like a view, it fires no observers. */
  void set(Object value);

  /** Returns this row's view of a component. It moves with the row, and is made only once. */
  <V extends Ref<?>> V view(Class<V> view);
}
