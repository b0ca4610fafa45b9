package dev.gatun.entity;

/**
 * Hears of a component being added, set or removed. It is called once the change is complete, or
 * once the iteration in which it happened ends, and may itself change the world.
 *
 * @param <T> the component
 */
@FunctionalInterface
public interface Observer<T> {
  /** Gets the value as it was at the change. The entity may have been despawned since. */
  void accept(long entity, T value);
}
