package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.RowMethod;
import dev.gatun.simd.source.TurnBuffers;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Array;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A scalar loop that visits the rows of many chunks in any order. Each column that it uses is
 * copied whole into a heap array, since finding a row in its chunk takes longer than most methods.
 */
public final class TurnLoop {
  private final RowMethod method;
  private final LoopClass compiled;
  private final ColumnBuffer[] buffers;
  private final ColumnBuffer entities;
  private final boolean needsViews;

  private TurnLoop(RowMethod method, LoopClass compiled, ViewUses uses) {
    this.method = method;
    this.compiled = compiled;
    this.buffers = uses.buffers.values().toArray(new ColumnBuffer[0]);
    this.entities = uses.bufferOf(method.rows().entities());
    this.needsViews = uses.needsViews();
  }

  /**
   * Defines a method's loop, or returns null if something else may show the method its rows.
   *
   * @throws Refusal if the method cannot be copied
   */
  public static @Nullable TurnLoop of(RowMethod method, Code source, ClassFiles classes) {
    for (Argument argument : method.arguments()) {
      if (argument instanceof Argument.Lookup || argument instanceof Argument.Blocking) {
        return null;
      }
    }
    if (source.has(AccessFlag.SYNCHRONIZED)) {
      return null;
    }
    try {
      Lookup inside = MethodHandles.privateLookupIn(method.owner(), method.lookup());
      inside.ensureInitialized(method.owner());
      ViewUses uses = new ViewUses(method, source, inside, classes, true);
      LoopClass compiled = BufferedBody.define(inside, method, source, uses);
      return compiled == null ? null : new TurnLoop(method, compiled, uses);
    } catch (ReflectiveOperationException e) {
      throw new Refusal("is out of reach: " + e.getMessage());
    }
  }

  /** Returns the arrays for one system. */
  public TurnBuffers newBuffers() {
    return new Buffers();
  }

  private final class Buffers implements TurnBuffers {
    /** One for each buffer, and then the order. */
    private final Object[] arrays = new Object[buffers.length + 1];

    private int capacity = -1;

    /** For each chunk, where each buffer's column starts. */
    private long[] starts = {};

    @Override
    public boolean needsViews() {
      return needsViews;
    }

    @Override
    public boolean reserve(long[] ids, int chunks) {
      for (ColumnBuffer buffer : buffers) {
        if ((long) ids.length * buffer.step >= Integer.MAX_VALUE - Long.SIZE) {
          return false;
        }
      }
      for (int i = 0; capacity != ids.length && i < buffers.length; i++) {
        arrays[i] =
            buffers[i].equals(entities)
                ? ids
                : Array.newInstance(buffers[i].carrier(), ids.length * buffers[i].step);
      }
      capacity = ids.length;
      if (starts.length < chunks * buffers.length) {
        starts = Arrays.copyOf(starts, 2 * chunks * buffers.length);
      }
      return true;
    }

    @Override
    public void load(@Nullable Object[] arguments, Object cursor, int chunk, int first, int rows) {
      MemorySegment memory = method.rows().cursors().memory(cursor);
      for (int i = 0; i < buffers.length; i++) {
        if (!buffers[i].equals(entities)) {
          starts[chunk * buffers.length + i] = buffers[i].start(arguments, cursor);
          buffers[i].loadAll(arrays, memory, starts[chunk * buffers.length + i], first, rows);
        }
      }
    }

    @Override
    public void store(MemorySegment memory, int chunk, int first, int rows) {
      for (int i = 0; i < buffers.length; i++) {
        if (buffers[i].written) {
          buffers[i].storeAll(arrays, memory, starts[chunk * buffers.length + i], first, rows);
        }
      }
    }

    @Override
    public void mirror(int chunk, int first, int row, long offset, int value) {
      for (int i = 0; i < buffers.length; i++) {
        if (arrays[i] instanceof int[] ints) {
          int step = buffers[i].step;
          long element =
              (offset - starts[chunk * buffers.length + i]) / Integer.BYTES - (long) row * step;
          if (element >= 0 && element < step) {
            ints[(first + row) * step + (int) element] = value;
          }
        }
      }
    }

    @Override
    public void run(@Nullable Object[] arguments, Object cursor, Order order) throws Exception {
      arrays[buffers.length] = order;
      try {
        compiled.loop().invokeExact(arguments, cursor, arrays, 0, 0, 0);
      } catch (Exception | Error e) {
        throw e;
      } catch (Throwable neither) {
        throw new UndeclaredThrowableException(neither);
      }
    }
  }
}
