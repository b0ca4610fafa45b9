package dev.gatun.internal.command;

import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The entity fields of a world's record resources, which may hold provisional ids. */
public interface StoredInResources {
  /**
   * Maps the ids of those that were written since {@link #markSearched}, or of all. Returns the
   * earlier failure, joined with those of the records' accessors and constructors.
   */
  @Nullable Throwable replaceIds(LongUnaryOperator ids, boolean all, @Nullable Throwable failure);

  /** Notes that none holds a provisional id that could still be resolved. */
  void markSearched();
}
