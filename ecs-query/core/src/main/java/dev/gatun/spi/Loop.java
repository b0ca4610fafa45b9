package dev.gatun.spi;

import org.jspecify.annotations.Nullable;

/** Calls one system. Each system has a class of its own, so that no call in a loop is shared. */
@FunctionalInterface
public interface Loop {
  /**
   * Calls an {@code @Each} method for each row from {@code from} up to {@code to}, moving {@code
   * rows} there first. Calls any other system once.
   *
   * @param arguments one for each parameter, where that of an {@code @EntityId long} is unused;
   *     then the receiver, for an instance method
   * @throws Exception whatever the system throws
   */
  void run(@Nullable Object[] arguments, RowCursor rows, int from, int to) throws Exception;
}
