package dev.gatun.entity;

/**
 * Fills in one entity of a bulk spawn. It may not change the world's structure. If it throws, none
 * of the entities stay.
 *
 * @param <V> the view of the entity
 */
@FunctionalInterface
public interface Initializer<V> {
  /** Gets the entity's number in the batch, from zero, and a view that is valid during the call. */
  void initialize(int index, V entity);
}
