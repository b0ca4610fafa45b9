package dev.gatun.component;

/**
 * A generated view that reads and writes a value in place. Its writes fire no observers.
 *
 * @param <T> the component
 */
public interface Mut<T> extends Ref<T> {
  /** Replaces the whole value. A value that does not fit is refused and changes nothing. */
  void set(T value);
}
