package dev.gatun.simd.flow;

import java.lang.invoke.MethodHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pure function of each row that is computed for many rows in one call.
 *
 * @param handle takes the number of rows, then one argument for each parameter
 * @param rehearsal {@code () void}: warms up the function's own vector code, if it has any
 */
public record Batch(
    MethodHandle handle, List<Parameter> parameters, @Nullable MethodHandle rehearsal) {
  /** How a value is passed. All but results are the inputs of the node, in order. */
  public enum Role {
    UNIFORM,
    OPERAND,
    RESULT
  }

  /** One parameter. The type of an operand or a result is that of its array's elements. */
  public record Parameter(Role role, Type type) {}
}
