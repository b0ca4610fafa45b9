package dev.gatun.component;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record an event. It may have the same fields as a component, and is queued off-heap.
 * Unread events are part of the world's state, unless the record is {@link Transient}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Event {
  /**
   * How many unread events, or removals of a component, are kept for a reader that is idle or has
   * called {@code missed()}.
   */
  int DEFAULT_BACKLOG = 1 << 20;

  /**
   * Asks for dropping: only so many unread events are kept, from 1 to 2<sup>30</sup>, and a reader
   * that falls further behind misses the oldest. Without it, the queue grows for the readers that
   * are in use.
   */
  int backlog() default 0;

  /** Pins the stable id. Zero derives it from the qualified name. */
  long stableId() default 0;
}
