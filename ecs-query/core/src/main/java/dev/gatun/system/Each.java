package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a system that runs for each matching entity. Its parameters are its access. For a
 * method {@code Physics.move} the processor generates {@code PhysicsSystems.MOVE}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Each {
  /** Whether the method must run on SIMD lanes. */
  Simd simd() default Simd.PREFERRED;

  /** What a system asks of SIMD. */
  enum Simd {
    /** Uses lanes where the method allows it, and a scalar loop otherwise. */
    PREFERRED,
    /** Makes it an error, when the schedule is built, if the method cannot use lanes. */
    REQUIRED,
    /** Always uses a scalar loop. */
    NEVER
  }
}
