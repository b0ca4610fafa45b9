package dev.gatun.component;

/**
 * A heap component that gives each copy of its entity, and each instance of its prefab, an object
 * of its own. Other heap components are shared.
 *
 * @param <T> the component
 */
public interface Copyable<T> {
  /**
   * Returns the copy's value. It may not change the world's structure; a failure stops the copy.
   */
  T copy();
}
