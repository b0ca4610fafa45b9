package dev.gatun.query;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Visits only entities where each of these components was added, written or rolled back since the
 * query last saw them. Unless the component is tracked, it may also visit others that have it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Changed {
  /** The components. */
  Class<?>[] value();
}
