package dev.gatun.component;

import java.util.Optional;

/**
 * A generated view that reaches one component of any entity. Only {@link #find} and {@link
 * #get(long)} allocate.
 *
 * <p>It shows nothing, and throws, until it is moved: in a system for each call, and from a world
 * again whenever a view would end. A system's is moved by the thread that runs the system. Threads
 * may take turns with a world's, and then only the last to move it may read it. Any thread may call
 * the other methods that take an entity.
 *
 * {@snippet :
 * if (others.tryMoveTo(target.entity())) {
 *   float dx = others.x() - at.x();
 * }
 * }
 *
 * @param <T> the component
 */
public interface Lookup<T> extends Ref<T> {
  /** Returns whether the entity is alive and has the component. */
  boolean has(long entity);

  /** Shows the entity's value, or throws if it is dead or lacks the component. */
  void moveTo(long entity);

  /** Shows the entity's value and returns true, or shows nothing and returns false. */
  boolean tryMoveTo(long entity);

  /** Returns a copy of the entity's value without moving, or throws as {@link #moveTo} does. */
  T get(long entity);

  /** Returns a copy of the entity's value without moving, if it has one. */
  default Optional<T> find(long entity) {
    return has(entity) ? Optional.of(get(entity)) : Optional.empty();
  }
}
