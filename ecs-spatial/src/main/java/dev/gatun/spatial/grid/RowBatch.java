package dev.gatun.spatial.grid;

import java.lang.foreign.MemorySegment;

/** Some consecutive rows of one chunk, with their positions. Each slice reuses one. */
final class RowBatch {
  static final int CAPACITY = 256;

  final double[] x = new double[CAPACITY];
  final double[] y = new double[CAPACITY];
  final double[] z = new double[CAPACITY];

  /** Where each row's entry starts, or -1 if it has none. */
  final long[] targets = new long[CAPACITY];

  private final GridSpec spec;
  private SourceColumn[] columns = new SourceColumn[0];
  private int firstRow;
  private int firstNumber;
  private int size;

  RowBatch(GridSpec spec) {
    this.spec = spec;
  }

  /** Takes the columns of the coordinates, of the copied fields, and last of the entities. */
  void load(SourceColumn[] chunk, int row, int number, int count) {
    columns = chunk;
    firstRow = row;
    firstNumber = number;
    size = count;
    chunk[0].read(row, count, x);
    chunk[1].read(row, count, y);
    if (spec.dimensions() == 3) {
      chunk[2].read(row, count, z);
    }
  }

  int size() {
    return size;
  }

  /** Returns the place of a row among all rows of the query. */
  int number(int row) {
    return firstNumber + row;
  }

  boolean isFinite(int row) {
    return Double.isFinite(x[row]) && Double.isFinite(y[row]) && Double.isFinite(z[row]);
  }

  /** Copies the entities and their fields to the {@link #targets}. */
  void scatter(MemorySegment entries) {
    int last = columns.length - 1;
    columns[last].scatter(firstRow, size, entries, targets, 0);
    for (int i = spec.dimensions(); i < last; i++) {
      columns[i].scatter(firstRow, size, entries, targets, spec.offsetOf(i - spec.dimensions()));
    }
  }
}
