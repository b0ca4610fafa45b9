package dev.gatun.simd.source;

import org.jspecify.annotations.Nullable;

/** Has the effect of calling a {@link RowMethod} for each row of a range, in order. */
@FunctionalInterface
public interface RowLoop {
  /** Runs the rows from {@code from} up to {@code to} of the cursor's chunk. */
  void run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception;
}
