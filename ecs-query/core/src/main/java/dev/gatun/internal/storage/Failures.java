package dev.gatun.internal.storage;

import org.jspecify.annotations.Nullable;

/** Collects the failures of work that has to be finished before the first of them is thrown. */
public final class Failures {
  private static final int MOST_SUPPRESSED = 16;

  private Failures() {}

  /** Returns the earlier one, which carries a few later ones. An observer may throw one twice. */
  @SuppressWarnings("ReferenceEquality")
  public static Throwable join(@Nullable Throwable first, Throwable later) {
    if (first == null) {
      return later;
    }
    if (first != later && first.getSuppressed().length < MOST_SUPPRESSED) {
      first.addSuppressed(later);
    }
    return first;
  }

  /** Throws an unchecked failure, if there is one. */
  public static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw (RuntimeException) failure;
    }
  }
}
