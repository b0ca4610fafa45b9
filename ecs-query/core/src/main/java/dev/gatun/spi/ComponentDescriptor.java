package dev.gatun.spi;

import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves the values of one component or event between records and memory.
 *
 * <p>A split component has a column for each field of its layout. A packed or sparse one has one
 * column of structs. If changes are tracked, the next column holds each row's stamp.
 *
 * @param <T> the user's type
 */
public abstract non-sealed class ComponentDescriptor<T> extends Descriptor {
  private final Class<T> type;
  private final Layout layout;
  private final Storage storage;

  /** Tags and heap components have {@link Layout#EMPTY}. Events are packed. */
  protected ComponentDescriptor(
      int contract, MethodHandles.Lookup lookup, Class<T> type, Layout layout, Storage storage) {
    super(contract, lookup);
    this.type = type;
    this.layout = layout;
    this.storage = storage;
  }

  /** Returns the user's type. */
  public final Class<T> type() {
    return type;
  }

  /** Returns the leaf fields. */
  public final Layout layout() {
    return layout;
  }

  /** Returns the storage that the views were generated for. */
  public final Storage storage() {
    return storage;
  }

  /** Returns the fingerprint of the layout whose offsets the processor compiled in. */
  public abstract long fingerprint();

  /** Returns whether setters call {@link Cursor#markChanged}. */
  public boolean isTracked() {
    return false;
  }

  /**
   * Returns, for each field of the layout, the name of its getter and setter on the views, or an
   * empty string if it has none that merely load and store. Those of an array take an index first.
   */
  public List<String> accessors() {
    return List.of();
  }

  /** Calls the {@code @Default} factory, or returns null if there is none. */
  public @Nullable T newDefault() {
    return null;
  }

  /** Throws if {@link #write} could not store the whole value. */
  public void check(T value) {}

  /** Returns the value at the cursor. */
  public abstract T read(Cursor cursor);

  /** Stores every field of a checked value, string tails included. It marks no change. */
  public abstract void write(Cursor cursor, T value);

  /** Returns a view of a kind that is not a lookup. */
  public abstract Object newView(ViewKind kind, Cursor cursor);

  /** Returns a view of a lattice over what its kind is made from, or null if the type has none. */
  public @Nullable Object newLatticeView(LatticeViewOf.Kind kind, Object source) {
    return null;
  }

  /** Returns a lookup. */
  public abstract Object newLookup(boolean mutable, Locator locator);
}
