package dev.gatun.component;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record a kind of entity. Its fields are components, {@code Optional} components and other
 * archetypes. For {@code Body} the processor generates the views {@code BodyRef} and {@code
 * BodyMut}, and the store {@code Bodies}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Archetype {
  /** The store's simple name, where the regular English plural does not suit. */
  String store() default "";

  /** Pins the stable id. Zero derives it from the qualified name. */
  long stableId() default 0;
}
