package dev.gatun.internal.query;

import dev.gatun.internal.value.RowPointer;
import java.util.function.IntSupplier;

/**
 * Moves a binder through a series of small chunks, as a system's loop asks for each. The JIT
 * inlines that, where calling the loop for each chunk would take longer than its rows do.
 */
public final class SmallChunks implements IntSupplier {
  private final RowBinder binder;
  private final RowPointer pointer;
  private final SelectedChunks chunks;
  private int next;
  private int end;
  private int limit;

  SmallChunks(RowBinder binder, SelectedChunks chunks) {
    this.binder = binder;
    this.pointer = binder.pointer();
    this.chunks = chunks;
  }

  /** Starts a series in a range of the selected chunks, which ends at one with too many rows. */
  public void start(int from, int to, int tooManyRows) {
    binder.prepareForSelected();
    next = from;
    end = to;
    limit = tooManyRows;
  }

  /** Returns the first chunk that the series has not reached. */
  public int next() {
    return next;
  }

  /** Moves to the next chunk and returns its rows, or returns zero at the end of the series. */
  @Override
  public int getAsInt() {
    int index = next;
    int rows = index < end ? chunks.get(index).size() : 0;
    if (rows == 0 || rows >= limit) {
      return 0;
    }
    chunks.point(pointer, index);
    next = index + 1;
    return rows;
  }
}
