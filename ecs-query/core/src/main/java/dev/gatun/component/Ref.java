package dev.gatun.component;

/**
 * A generated view that reads a value in place. One from a system or a loop is valid during that
 * call; one from a world, until the next structural change or tick. After that it throws.
 *
 * @param <T> the component, event or archetype
 */
public interface Ref<T> {
  /** Returns a copy of the value, or a heap component's own object. */
  T get();
}
