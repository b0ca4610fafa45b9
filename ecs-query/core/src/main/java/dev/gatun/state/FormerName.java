package dev.gatun.state;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares what a type, a field, an enum constant or a system's method was called, so that earlier
 * saves and scenes still load.
 *
 * {@snippet :
 * @Component @FormerName("Life")
 * record Health(@FormerName("hp") int points) {}
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD})
public @interface FormerName {
  /** The names. That of a type is qualified, unless the type has stayed where it was. */
  String[] value();
}
