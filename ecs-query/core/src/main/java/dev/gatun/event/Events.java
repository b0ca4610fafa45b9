package dev.gatun.event;

import dev.gatun.component.Ref;
import java.util.function.Consumer;

/** The two ends of a queue of events. An event is a record marked {@code @Event}. */
public final class Events {
  private Events() {}

  /**
   * Sends events. Those of a system arrive in the order of its rows, on any number of threads. One
   * from the world lives as long as it, and is for the thread that uses it. A system's own is valid
   * during the call that gets it.
   *
   * @param <T> the event
   */
  public interface Writer<T> {
    /**
     * Copies the event into the queue.
     *
     * @throws dev.gatun.error.GatunException if it holds a provisional id, or passes the budget
     */
    void send(T event);
  }

  /**
   * Sees each event once, in order, starting with those that some reader has yet to see.
   *
   * @param <T> the event
   */
  public interface Reader<T> extends Backlog {
    /** Returns a copy of the current event. */
    T get();

    /** Returns a view of the current event. It moves with {@link #next}, and is made only once. */
    <V extends Ref<T>> V view(Class<V> view);

    /** Calls the action for each unread event. */
    default void forEach(Consumer<? super T> action) {
      while (next()) {
        action.accept(get());
      }
    }
  }
}
