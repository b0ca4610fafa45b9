package dev.gatun.query;

import dev.gatun.component.Columns;
import dev.gatun.component.ComponentType;
import dev.gatun.memory.Slab;
import java.lang.foreign.MemorySegment;

/**
 * Consecutive rows of one table, as columns. It is valid during the call that gets it, and reaches
 * only what the query reads or writes. Nothing here allocates after its first use on a chunk.
 *
 * <p>A field is named by its place in the component's layout. Its value for a row is in {@code
 * column(type, field)} at {@code offset(type, field) + row * stride(type, field)}.
 */
public interface Chunk {
  /** Returns the number of rows. */
  int size();

  /** Returns a number that no other chunk of the world ever has. */
  long id();

  /** Returns the entity in a row. */
  long entity(int row);

  /** Returns the entities, as a read-only column of {@code long}s. */
  MemorySegment entities();

  /** Returns whether the rows have a component that the query reads or writes. */
  boolean has(ComponentType<?> component);

  /** Returns the generated columns of a component, such as {@code PositionColumns.Mut}. */
  <C extends Columns<?>> C columns(Class<C> columns);

  /**
   * Returns the column that holds a field. It is 64-byte aligned, may be longer than the rows, and
   * is read-only unless the query writes the component.
   */
  MemorySegment column(ComponentType<?> component, int field);

  /** Returns the column that holds the field with this name. */
  default MemorySegment column(ComponentType<?> component, String field) {
    return column(component, component.layout().indexOf(field));
  }

  /** Returns where a field starts in its column: zero, unless the component is packed. */
  int offset(ComponentType<?> component, int field);

  /** Returns the bytes from one row's field to the next row's. */
  int stride(ComponentType<?> component, int field);

  /** Returns the slab that holds all of the chunk. */
  Slab slab();

  /** Returns where the first row's field is in the {@link #slab}. */
  long slabOffset(ComponentType<?> component, int field);

  /** Returns where the first row's entity is in the {@link #slab}. */
  long entitiesSlabOffset();

  /** Returns a counter that rises with each write to the component, row move and restore. */
  long version(ComponentType<?> component);

  /** Returns a counter that rises whenever rows come, go or move. */
  long entitiesVersion();
}
