package dev.gatun.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a generated view with what it shows. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ViewOf {
  /** The component, event or archetype. */
  Class<?> value();

  /** What the view does. */
  ViewKind kind();
}
