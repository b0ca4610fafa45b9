package dev.gatun.internal.schedule.run;

import dev.gatun.internal.query.QueryPlan;
import java.util.Arrays;

/** Cuts the rows of a run into consecutive pieces. A piece ends where the next one starts. */
final class Pieces {
  /** Cuts inside a chunk are at multiples of this, which leaves lanes no tail. */
  private static final int ROW_STEP = 16;

  private int[] chunks = new int[2];
  private int[] rows = new int[2];
  private int count;

  int count() {
    return count;
  }

  int firstChunk(int piece) {
    return chunks[piece];
  }

  int firstRow(int piece) {
    return rows[piece];
  }

  /** Makes one piece of all chunks. */
  void whole(int chunkCount) {
    count = 1;
    chunks[1] = chunkCount;
    rows[1] = 0;
  }

  /** Makes at most {@code wanted} pieces of about equal size from {@code total} rows. */
  void cut(QueryPlan plan, long total, int wanted, boolean wholeChunks) {
    long size = Math.ceilDiv(total, wanted);
    long missing = size;
    count = 0;
    for (int chunk = 0; chunk < plan.chunkCount(); chunk++) {
      int end = plan.chunk(chunk).size();
      for (int row = 0; row < end; ) {
        if (missing <= 0) {
          startAt(chunk, row);
          missing = size;
        }
        long step = wholeChunks ? end : Math.ceilDiv(missing, ROW_STEP) * ROW_STEP;
        int taken = (int) Math.min(step, end - row);
        row += taken;
        missing -= taken;
      }
    }
    startAt(plan.chunkCount(), 0);
  }

  /** Starts again with no pieces, for {@link #append}. */
  void clear() {
    count = 0;
  }

  /** Adds at most {@code wanted} pieces of whole chunks, up to the chunk {@code end}. */
  void append(int end, int wanted) {
    int start = chunks[count];
    int added = Math.min(wanted, end - start);
    for (int i = 1; i <= added; i++) {
      startAt(start + (int) ((long) (end - start) * i / added), 0);
    }
  }

  private void startAt(int chunk, int row) {
    count++;
    if (count == chunks.length) {
      chunks = Arrays.copyOf(chunks, 2 * count);
      rows = Arrays.copyOf(rows, 2 * count);
    }
    chunks[count] = chunk;
    rows[count] = row;
  }
}
