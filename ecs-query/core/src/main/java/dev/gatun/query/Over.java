package dev.gatun.query;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Visits only entities of these archetypes. Asking for a component that one of them lacks is then a
 * compile error. An archetype's view among the parameters implies it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Over {
  /** The archetypes. */
  Class<?>[] value();

  /** Also visits the archetypes that nest one of these. */
  boolean nested() default false;
}
