package dev.gatun.spi;

import java.lang.foreign.MemorySegment;

/**
 * Where one component of one entity is. Only the engine extends it.
 *
 * {@snippet :
 * public float y() {
 *   return (float) Y.get(cursor.memory(), cursor.offset(1, 4));
 * }
 * }
 */
public abstract class Cursor {
  /** For the engine. */
  protected Cursor() {}

  /** Returns the native segment that holds the value. Throws if the view's life is over. */
  public abstract MemorySegment memory();

  /** Returns where the current row is in one of the component's columns. */
  public abstract long offset(int column, long stride);

  /** Records a write to a tracked component. {@code column} is the one after its values. */
  public abstract void markChanged(int column);

  /** Returns whether the entity has the component, which only an optional one may not. */
  public abstract boolean isPresent();

  /** Returns the value of a heap component. */
  public abstract Object object();

  /** Replaces the value of a heap component. */
  public abstract void object(Object value);

  /** Returns one of the component's columns in the current chunk, read-only unless granted. */
  public abstract MemorySegment column(int column);
}
