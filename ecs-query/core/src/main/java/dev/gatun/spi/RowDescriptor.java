package dev.gatun.spi;

import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Constructs a query's record of views. The engine reads the terms from the record's class.
 *
 * @param <R> the user's record
 */
public abstract non-sealed class RowDescriptor<R> extends Descriptor {
  private final Class<R> type;

  /** Creates the descriptor of {@code type}. */
  protected RowDescriptor(int contract, MethodHandles.Lookup lookup, Class<R> type) {
    super(contract, lookup);
    this.type = type;
  }

  /** Returns the user's record. */
  public final Class<R> type() {
    return type;
  }

  /** Calls the canonical constructor. */
  public abstract R newRow(@Nullable Object[] arguments);
}
