package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says how far an {@code XLattice.Around} parameter reads, and what it finds past a wall. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Reach {
  /** The farthest reach. */
  int MAX = 16;

  /** The most steps along each axis. */
  int value() default 1;

  /** What lies past a wall. */
  Walls walls() default Walls.NEAREST;

  /** What a cell past a wall holds. */
  enum Walls {
    /** The value of the nearest cell inside, so that nothing diffuses out. */
    NEAREST,
    /** The record's default value, which is zeros unless it has a {@code @Default}. */
    DEFAULT
  }
}
