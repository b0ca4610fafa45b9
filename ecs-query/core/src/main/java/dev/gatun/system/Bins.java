package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives a {@link Histogram} parameter its number of bins. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Bins {
  /** The most bins that a histogram may have. */
  int LIMIT = 1 << 20;

  /** The number of bins, from 1 to {@link #LIMIT}. */
  int value();
}
