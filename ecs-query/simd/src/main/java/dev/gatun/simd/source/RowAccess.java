package dev.gatun.simd.source;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/**
 * How to reach the chunk that a call runs over, through the engine's cursor.
 *
 * @param entities the column of entity ids
 * @param cursorTypes classes whose fields change from row to row, so are never read in advance
 * @param engine reaches the private fields of the engine's own arguments
 */
public record RowAccess(
    Cursors cursors, Column entities, Set<Class<?>> cursorTypes, Lookup engine) {
  /**
   * What loops do with a cursor. The JIT is sure to inline a handle, but a new JVM is slow to make
   * one, so a method's first loop does without. {@link #accept} points all views at a row.
   */
  public interface Cursors extends ObjIntConsumer<Object> {
    /** Returns the chunk's writable native segment. */
    MemorySegment memory(Object cursor);

    /** Returns {@link #memory} as {@code (Object cursor) MemorySegment}. */
    MethodHandle memoryHandle();

    /** Returns {@link #accept} as {@code (Object cursor, int row) void}. */
    MethodHandle moveHandle();
  }
}
