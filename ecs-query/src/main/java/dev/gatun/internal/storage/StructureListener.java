package dev.gatun.internal.storage;

/**
 * How relations, names, observers and logs attach to a world. Only {@link #settle} may change the
 * world, and only it and {@link #checkDespawn} may throw.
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

  /** Throws to refuse a despawn, before anything has changed. */
  default void checkDespawn(long entity) {}

  /** The entity is about to be despawned. */
  default void despawning(long entity) {}

  /**
   * Does the work that the calls above queued, and returns whether there was any. It is never
   * entered twice at once, so cascades take no stack.
   */
  default boolean settle() {
    return false;
  }
}
