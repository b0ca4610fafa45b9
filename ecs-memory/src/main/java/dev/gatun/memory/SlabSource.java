package dev.gatun.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Gives a world its slabs. The default is {@code arena.allocate(bytes, alignment)}.
 *
 * {@snippet :
 * SlabSource source =
 *     (bytes, alignment, arena) -> myAlloc(bytes, alignment).reinterpret(bytes, arena, s -> myFree(s));
 * }
 */
@FunctionalInterface
public interface SlabSource {
  /**
   * Allocates one slab, whose contents may be anything. It must be writable native memory that is
   * not mapped by a {@code FileChannel}, and that stays valid until the world closes the arena. If
   * the world is never closed, another thread closes the arena once nothing else can reach it.
   *
   * @return a segment of exactly {@code bytes} bytes in the scope of {@code arena}
   */
  MemorySegment allocate(long bytes, long alignment, Arena arena);
}
