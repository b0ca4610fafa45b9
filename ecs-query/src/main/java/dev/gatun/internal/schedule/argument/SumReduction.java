package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.Sum;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Sums each chunk on one thread, then the chunks in order. */
public final class SumReduction extends Reduction {
  /** Row {@code r} adds to the partial sum {@code r % PARTIALS}. */
  public static final int PARTIALS = 16;

  /** Doubles in two cache lines, which keep the partial sums of two threads apart. */
  private static final int PADDING = 16;

  private final List<Adder> parts = new CopyOnWriteArrayList<>();
  private double[] byChunk = {};
  private int chunks;

  SumReduction(Result result) {
    super(result);
  }

  @Override
  public Part newPart(RowCursor rows) {
    Adder part = new Adder(rows instanceof RowPointer row ? row : new RowPointer(Permit.NONE));
    parts.add(part);
    return part;
  }

  @Override
  public void begin(int chunkCount) {
    chunks = chunkCount;
    if (byChunk.length < chunks) {
      byChunk = new double[2 * chunks];
    }
    for (int i = 0; i < parts.size(); i++) {
      Arrays.fill(parts.get(i).partials, 0);
    }
  }

  @Override
  public void finish() {
    double total = 0;
    for (int i = 0; i < chunks; i++) {
      total += byChunk[i];
    }
    result.set(0, total);
  }

  /** One thread's partial sums for its current chunk. */
  public final class Adder implements Sum<Record>, Part {
    private final RowPointer rows;
    private final double[] partials = new double[PADDING + PARTIALS + PADDING];

    private Adder(RowPointer rows) {
      this.rows = rows;
    }

    @Override
    public void add(double value) {
      partials[PADDING + (rows.row() & (PARTIALS - 1))] += value;
    }

    @Override
    public void leave(int chunk, int firstRow) {
      double total = 0;
      for (int i = PADDING; i < PADDING + PARTIALS; i++) {
        total += partials[i];
        partials[i] = 0;
      }
      byChunk[chunk] = total;
    }
  }
}
