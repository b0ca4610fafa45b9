package dev.gatun.component;

/**
 * A heap component, or an object in one, that makes its own copies: for a copy of its entity, an
 * instance of its prefab, and each entity of a call that gives one value to many. If the result is
 * a record or a container, the entity fields in it are then remapped.
 *
 * <p>Without it, mutable plain data is copied, and an object with a codec goes through that. Any
 * other object, and a {@link Transient} one, is shared. To share on purpose, return {@code this}.
 *
 * @param <T> the component
 */
public interface Copyable<T> {
  /**
   * Returns the copy's value. It may not change the world's structure; a failure stops the copy.
   */
  T copy();
}
