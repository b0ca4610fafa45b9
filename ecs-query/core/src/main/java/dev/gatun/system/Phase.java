package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Puts a system in a phase other than {@link #UPDATE}. Phases run in the order of these constants,
 * and commands are applied at the end of each. A schedule's builder can add more.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Phase {
  /** Each of its systems runs once, in the first tick after it was added. */
  String STARTUP = "startup";

  /** For input and other preparation. */
  String FIRST = "first";

  /** Runs once for each fixed substep that is due, which may be not at all. */
  String FIXED = "fixed";

  /** The default. */
  String UPDATE = "update";

  /** For what follows from the update, such as transforms. */
  String POST_UPDATE = "post-update";

  /** For output, such as rendering. */
  String LAST = "last";

  /** The name of the phase. */
  String value();
}
