package dev.gatun.simd.flow;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * A function that runs in scalar code, such as reading a resource's field.
 *
 * @param handle takes and returns {@linkplain Type#carrier carriers}, and never throws
 * @param mutable whether a side effect could change its result
 */
public record ScalarRead(MethodHandle handle, boolean mutable, @Nullable Element element) {
  /** An element, as it is after so many of the method's writes. Booleans count as bytes. */
  public record Element(Class<?> type, int writesBefore) {}

  public ScalarRead(MethodHandle handle, boolean mutable) {
    this(handle, mutable, null);
  }
}
