package dev.gatun.world;

/**
 * A system's write access to a resource that it replaces as a whole, such as a record. Valid during
 * the call that gets it.
 *
 * @param <T> the resource
 */
public interface ResourceMut<T> {
  /** Returns the resource, or throws if the world has none. */
  T get();

  /** Replaces the resource, for this system and those after it. */
  void set(T value);
}
