package dev.gatun.component;

import dev.gatun.memory.Storage;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record a component. For {@code Position} the processor generates the views {@code
 * PositionRef}, {@code PositionMut}, {@code PositionLookup} and {@code PositionColumns}.
 *
 * <p>A record with no fields is a tag. With {@link Storage#HEAP}, any class may be a component.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Component {
  /** Where the values live. */
  Storage storage() default Storage.SPLIT;

  /** Makes added and changed filters exact for each entity, at 16 bytes an entity. */
  boolean tracked() default false;

  /** Components that are added with this one, from their defaults, to an entity that lacks them. */
  Class<?>[] requires() default {};

  /**
   * Lets the record be the cell of a lattice too, and generates {@code PositionLattice}. Its fields
   * are numbers, booleans, enums and records of those.
   */
  boolean lattice() default false;

  /** Pins the stable id. Zero derives it from the qualified name. */
  long stableId() default 0;
}
