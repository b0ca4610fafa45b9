package dev.gatun.simd.source;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes lanes read other code in place of a static method: the one with the same name and
 * parameters in the given class. That is how a module puts its own calls on lanes, with {@link
 * Batched} methods for what the compiler cannot read.
 *
 * <p>The stand-in must give the same results. Where it throws, the row runs as scalar code, which
 * calls the real method. It may return an object of another class, whose methods then stand in for
 * those of the same names and parameters. The package must be open to this module.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface StandIn {
  /** The class that has the stand-in. */
  Class<?> value();
}
