package dev.gatun.spi;

import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Describes an annotated resource.
 *
 * @param <T> the user's type
 */
public abstract non-sealed class ResourceDescriptor<T> extends Descriptor {
  private final Class<T> type;

  /** Creates the descriptor of {@code type}. */
  protected ResourceDescriptor(int contract, MethodHandles.Lookup lookup, Class<T> type) {
    super(contract, lookup);
    this.type = type;
  }

  /** Returns the user's type. */
  public final Class<T> type() {
    return type;
  }

  /** Calls the {@code @Default} factory, or returns null if there is none. */
  public @Nullable T newDefault() {
    return null;
  }
}
