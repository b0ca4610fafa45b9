package dev.gatun.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says what a generated view of a lattice shows. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface LatticeViewOf {
  /** The record of a cell. */
  Class<?> value();

  /** What the view does. */
  Kind kind();

  /** The generated classes through which code reaches a lattice, by what they are made from. */
  enum Kind {
    /** Reads any cell, through {@link Cells}. */
    READ,
    /** Reads and writes any cell, through {@link Cells}. */
    WRITE,
    /** Reads around the current cell, through a {@link Window}. */
    AROUND,
    /** Adds to any cell, through a {@link Depositor}. */
    DEPOSITS
  }
}
