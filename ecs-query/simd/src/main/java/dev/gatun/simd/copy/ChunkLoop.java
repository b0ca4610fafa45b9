package dev.gatun.simd.copy;

import dev.gatun.simd.source.RowLoop;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A scalar loop that may be able to take many small chunks in one call. */
public interface ChunkLoop extends RowLoop {
  /** Chunks are small below this many rows: reaching their loop takes as long as running it. */
  int SMALL_CHUNK = 64;

  /** Returns whether {@link #runChunks} may be called. Once true, it stays so. */
  boolean takesChunks();

  /**
   * Runs whole chunks, which must be small.
   *
   * @param next moves the cursor to a chunk and returns its rows, or returns zero to stop
   */
  void runChunks(@Nullable Object[] arguments, Object cursor, IntSupplier next) throws Exception;
}
