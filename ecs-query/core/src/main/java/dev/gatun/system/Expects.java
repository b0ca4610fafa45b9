package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that a system is meant for every entity with the components in {@link #of}, so that one
 * which lacks another of its components is not skipped in silence.
 *
 * {@snippet :
 * @Each
 * @Expects(of = Velocity.class, value = Position.class, missing = Expects.Missing.ADD)
 * static void move(PositionMut p, VelocityRef v) {}
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Expects {
  /** The components that mark an entity as meant for the system. */
  Class<?>[] of();

  /** The components that such an entity needs. */
  Class<?>[] value();

  /** What happens to an entity that lacks one. */
  Missing missing() default Missing.REPORT;

  /** What happens to an entity that lacks an expected component. */
  enum Missing {
    /** The tick fails with an error that names the entity, the component and the system. */
    REPORT,
    /** The component is added from its default. */
    ADD
  }
}
