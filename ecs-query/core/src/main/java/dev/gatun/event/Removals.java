package dev.gatun.event;

import dev.gatun.component.ComponentType;
import java.util.function.LongConsumer;

/**
 * Sees each entity that loses a component, despawned ones included, from the reader's creation on.
 * A despawn never fails for lack of memory: past the budget, the reader loses the oldest.
 *
 * @param <T> the component
 */
public interface Removals<T> extends Backlog {
  /** Returns the component. */
  ComponentType<T> component();

  /** Returns the current entity. */
  long entity();

  /** Calls the action for each unread removal. */
  default void forEach(LongConsumer action) {
    while (next()) {
      action.accept(entity());
    }
  }
}
