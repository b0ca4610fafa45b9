package dev.gatun.internal.storage;

/**
 * How relations, names, observers and logs attach to a world. Only {@link #complete} and {@link
 * #runDeferred} may change the world, and only they and {@link #checkDespawns} may throw.
 *
 * <p>The calls about components come only for types that someone has marked as watched.
 */
public interface StructureListener {
  /** The entity has gained the component. */
  default void added(long entity, StoredType type) {}

  /** A call has replaced the component's value. */
  default void replaced(long entity, StoredType type) {}

  /** The entity is about to lose the component, which can still be read. */
  default void removing(long entity, StoredType type) {}

  /** Returns false if the three calls below would do nothing for this entity alone. */
  default boolean followsDespawn(long entity) {
    return false;
  }

  /** A call wants to despawn the entity, perhaps among others. */
  default void proposeDespawn(long entity) {}

  /** Throws to refuse the proposed despawns as a whole, before anything has changed. */
  default void checkDespawns() {}

  /** The entity is about to be despawned. */
  default void despawning(long entity) {}

  /** Makes the changes that are part of the call itself, even of an observer's call. */
  default void complete() {}

  /**
   * Does the work that the calls above queued, and returns whether there was any. It is never
   * entered twice at once, so cascades take no stack.
   */
  default boolean runDeferred() {
    return false;
  }
}
