package dev.gatun.query;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Visits only entities that have at least one of these components. It may be repeated. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@Repeatable(AnyOf.All.class)
public @interface AnyOf {
  /** The components. */
  Class<?>[] value();

  /** Holds repeated {@link AnyOf} annotations. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.METHOD, ElementType.TYPE})
  @interface All {
    /** The annotations. */
    AnyOf[] value();
  }
}
