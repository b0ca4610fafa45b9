package dev.gatun.simd.fake;

import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowAccess;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Gives the compiler an engine that consists of handles. */
public final class Handles {
  private Handles() {}

  /** Finds a column. */
  public record Start(MethodHandle handle) implements Column.Start {
    @Override
    public long of(@Nullable Object[] arguments, Object cursor) {
      return (long) call(handle, arguments, cursor);
    }
  }

  /** Reaches a chunk. */
  public record Cursors(MethodHandle memoryHandle, MethodHandle moveHandle)
      implements RowAccess.Cursors {
    @Override
    public MemorySegment memory(Object cursor) {
      return (MemorySegment) call(memoryHandle, cursor);
    }

    @Override
    public void accept(Object cursor, int row) {
      call(moveHandle, cursor, row);
    }
  }

  private static Object call(MethodHandle handle, Object... arguments) {
    try {
      return handle.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }
}
