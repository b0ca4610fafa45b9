package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.RowLoop;
import dev.gatun.simd.source.RowMethod;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Array;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/**
 * A scalar loop over heap arrays, to which blocks of the columns are copied. Each access to a
 * segment is dozens of calls until C2 has inlined them, which takes it long, and one to an array is
 * a single instruction in every tier.
 */
final class BufferedLoop implements RowLoop {
  /**
   * A new loop is called for this many rows at a time. HotSpot counts calls, so it compiles the
   * loop within its first tick, and once: long calls would have it compile a second copy to jump
   * into.
   */
  private static final int YOUNG_STEP = 32;

  private static final int YOUNG_ROWS = 1 << 18;

  private static final ThreadLocal<Pool> POOLS =
      new ThreadLocal<>() {
        @Override
        protected Pool initialValue() {
          return new Pool();
        }
      };

  /** One thread's arrays. It needs a further set while a row's side effect ticks a world. */
  private static final class Pool {
    final Object[] arrays = new Object[ColumnBuffer.ARRAYS];
    final int[] lengths = new int[ColumnBuffer.ARRAYS];
    long[] starts = {};
    boolean taken;
    @Nullable Pool next;
  }

  private final RowMethod method;
  private final LoopClass compiled;
  private final ColumnBuffer[] buffers;

  /** Threads may lose each other's counts, which only keeps the loop young for longer. */
  private int age;

  private BufferedLoop(RowMethod method, LoopClass compiled, ViewUses uses) {
    this.method = method;
    this.compiled = compiled;
    buffers = uses.buffers.values().toArray(new ColumnBuffer[0]);
  }

  /** Defines a method's loop, or returns null if buffers cannot or need not serve it. */
  static @Nullable RowLoop of(RowMethod method, Code source, Lookup inside, ClassFiles classes)
      throws ReflectiveOperationException {
    for (Argument argument : method.arguments()) {
      // These may show the same rows another way.
      if (argument instanceof Argument.Lookup || argument instanceof Argument.Blocking) {
        return null;
      }
    }
    ViewUses uses = new ViewUses(method, source, inside, classes, false);
    LoopClass compiled =
        uses.showsEnds() ? null : BufferedBody.define(inside, method, source, uses);
    return compiled == null ? null : new BufferedLoop(method, compiled, uses);
  }

  @Override
  public void run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception {
    MemorySegment memory = method.rows().cursors().memory(cursor);
    Pool pool = take();
    try {
      for (int i = 0; i < buffers.length; i++) {
        pool.starts[i] = buffers[i].start(arguments, cursor);
      }
      for (int row = from; row < to; row += ColumnBuffer.ROWS) {
        runBlock(arguments, cursor, memory, pool, row, Math.min(to - row, ColumnBuffer.ROWS));
      }
    } catch (Exception | Error e) {
      throw e;
    } catch (Throwable neither) {
      throw new UndeclaredThrowableException(neither);
    } finally {
      pool.taken = false;
    }
  }

  private Pool take() {
    Pool pool = POOLS.get();
    while (pool.taken) {
      if (pool.next == null) {
        pool.next = new Pool();
      }
      pool = pool.next;
    }
    if (pool.starts.length < buffers.length) {
      pool.starts = new long[buffers.length];
    }
    for (ColumnBuffer buffer : buffers) {
      if (pool.lengths[buffer.array] < buffer.end()) {
        pool.arrays[buffer.array] = Array.newInstance(buffer.carrier(), 2 * buffer.end());
        pool.lengths[buffer.array] = 2 * buffer.end();
      }
    }
    pool.taken = true;
    return pool;
  }

  private void runBlock(
      @Nullable Object[] arguments,
      Object cursor,
      MemorySegment memory,
      Pool pool,
      int first,
      int rows)
      throws Throwable {
    load(memory, pool, first, rows);
    int step = rows;
    if (age < YOUNG_ROWS) {
      age += rows;
      step = YOUNG_STEP;
    }
    try {
      for (int row = 0; row < rows; row += step) {
        int end = Math.min(rows, row + step);
        compiled.loop().invokeExact(arguments, cursor, pool.arrays, first, row, end);
      }
    } finally {
      // Rows after one that threw go back as they came.
      store(memory, pool, first, rows);
    }
  }

  private void load(MemorySegment memory, Pool pool, int first, int rows) {
    for (int i = 0; i < buffers.length; i++) {
      buffers[i].load(pool.arrays, memory, pool.starts[i], first, rows);
    }
  }

  private void store(MemorySegment memory, Pool pool, int first, int rows) {
    for (int i = 0; i < buffers.length; i++) {
      if (buffers[i].written) {
        buffers[i].store(pool.arrays, memory, pool.starts[i], first, rows);
      }
    }
  }
}
