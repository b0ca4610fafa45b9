package dev.gatun.component;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a record an event. It may have the same fields as a component, and is queued off-heap. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Event {
  /** The usual {@link #backlog}, which is also that of a component's removals. */
  int DEFAULT_BACKLOG = 1 << 20;

  /** How many unread events are kept. A reader that falls further behind misses the oldest. */
  int backlog() default DEFAULT_BACKLOG;

  /** Pins the stable id. Zero derives it from the qualified name. */
  long stableId() default 0;
}
