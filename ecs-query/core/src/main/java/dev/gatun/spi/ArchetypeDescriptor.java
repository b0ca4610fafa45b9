package dev.gatun.spi;

import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes an archetype's records apart and puts them together. Its parts are its components, depth
 * first, so the parts of a nested archetype are consecutive.
 *
 * @param <A> the user's record
 */
public abstract non-sealed class ArchetypeDescriptor<A> extends Descriptor {
  private final Class<A> type;
  private final List<Part> parts;
  private final List<Class<?>> nested;

  /** {@code nested} lists the archetypes inside this one, at any depth. */
  protected ArchetypeDescriptor(
      int contract,
      MethodHandles.Lookup lookup,
      Class<A> type,
      List<Part> parts,
      List<Class<?>> nested) {
    super(contract, lookup);
    this.type = type;
    this.parts = List.copyOf(parts);
    this.nested = List.copyOf(nested);
  }

  /** Returns the user's record. */
  public final Class<A> type() {
    return type;
  }

  /** Returns the components. */
  public final List<Part> parts() {
    return parts;
  }

  /** Returns the archetypes inside this one, at any depth. */
  public final List<Class<?>> nested() {
    return nested;
  }

  /** Puts each part's value in {@code values}, and null for one that is empty or null. */
  public abstract void flatten(A record, @Nullable Object[] values);

  /**
   * Stores all parts that are not optional through a mutable view from {@link #newView}. It may
   * throw any exception for a null or a bad value, with some parts stored.
   */
  public abstract void write(A record, Object view);

  /** Does the reverse of {@link #flatten}. */
  public abstract A assemble(@Nullable Object[] values);

  /** Returns a view over one cursor for each part. */
  public abstract Object newView(boolean mutable, RowCursor row, Cursor[] cursors);

  /**
   * One component of an archetype.
   *
   * @param component its type
   * @param optional whether an entity may lack it
   */
  public record Part(Class<?> component, boolean optional) {}
}
