package dev.gatun.simd.source;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static {@code void} method that lanes do not read, but call once for a block of rows.
 *
 * <p>Its first parameter is the number of rows. A parameter that is marked below has an element for
 * each row, and any other must be the same for all rows. A {@link StandIn} calls it for one row,
 * with arrays of one element that it has just created.
 *
 * <p>A row's results must depend only on that row's operands, and the method must have no effect
 * that a system could see. It also runs for rows that never reach the call, so it must not throw,
 * whatever their operands are.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Batched {
  /**
   * Names a static method beside this one, without parameters, that runs all of its Vector API code
   * on made-up data. Lanes wait until that allocates nothing.
   */
  String rehearsal() default "";

  /** An operand: an array of {@code int}, {@code long}, {@code float} or {@code double}. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface In {}

  /**
   * A result, which is null if nothing uses it. An {@code Object[]} is never null, and has one
   * element for all rows. It comes with what an earlier call on this thread left there, so that a
   * buffer can be used again, and so it must not refer to a world.
   */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface Out {}

  /** An {@code int[]} that is zero for the rows that need no result. A stand-in passes a one. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface Reached {}
}
