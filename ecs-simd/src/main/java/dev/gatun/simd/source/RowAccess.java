package dev.gatun.simd.source;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Set;

/**
 * How to reach the chunk that a call runs over, through the engine's cursor.
 *
 * @param memory {@code (Object cursor) MemorySegment}: the chunk's writable native segment
 * @param moveTo {@code (Object cursor, int row) void}: points all views at a row
 * @param entities the column of entity ids
 * @param cursorTypes classes whose fields change from row to row, so are never read in advance
 * @param engine reaches the private fields of the engine's own arguments
 */
public record RowAccess(
    MethodHandle memory,
    MethodHandle moveTo,
    Column entities,
    Set<Class<?>> cursorTypes,
    Lookup engine) {}
