package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a system that runs for each cell of one or more lattices, on lanes and threads. An
 * {@code XRef} or {@code XMut} shows the current cell, and an {@code XLattice.Around} the cells
 * around it as they were before the system started.
 *
 * <p>Random numbers, {@link Min} and {@link Max} take the number of a cell for its entity.
 *
 * {@snippet :
 * @EachCell
 * static void blur(HeatMut heat, HeatLattice.Around around) {
 *   heat.value((around.value(-1, 0) + around.value(1, 0)) / 2);
 * }
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface EachCell {
  /** Whether the method must run on SIMD lanes. */
  Each.Simd simd() default Each.Simd.PREFERRED;
}
