package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Some consecutive rows of one chunk. Each slice reuses one. */
final class RowBatch {
  static final int MOST_ROWS = 1024;

  final int slice;
  final int capacity;

  private final GridSpec spec;
  private final double[][] coordinates;
  private final EntryWriter writer;
  private final int[] ints;
  private final long[] entities;
  private final float[] floats;
  private final int[] entries;
  private SourceColumn[] columns = new SourceColumn[0];
  private int firstRow;
  private int firstNumber;
  private int size;

  RowBatch(GridSpec spec, int slice, int capacity) {
    this.spec = spec;
    this.slice = slice;
    this.capacity = capacity;
    coordinates = new double[spec.dimensions()][capacity];
    writer = new EntryWriter(capacity);
    ints = new int[capacity];
    entities = new long[capacity];
    floats = new float[capacity];
    entries = new int[capacity];
  }

  /** Takes the columns of the coordinates, of the copied fields, and last of the entities. */
  void load(SourceColumn[] chunk, int row, int number, int count) {
    columns = chunk;
    firstRow = row;
    firstNumber = number;
    size = count;
  }

  int size() {
    return size;
  }

  /** Reads one coordinate of each row, wrapped. */
  double[] coordinates(int axis) {
    double[] values = coordinates[axis];
    columns[axis].read(firstRow, size, values, floats);
    spec.binning(axis).wrap(values, size);
    return values;
  }

  /** Widens a box to hold one coordinate of each row. */
  void measure(int axis, BoundingBox box) {
    if (columns[axis].isFloat()) {
      columns[axis].readBits(firstRow, size, ints);
      if (box.includeFloats(slice, axis, ints, size)) {
        return;
      }
    }
    box.include(slice, axis, coordinates(axis), size);
  }

  /** Writes the bucket of each row among those of the whole query. */
  void findBuckets(Buckets buckets, boolean allFinite, MemorySegment all) {
    buckets.find(this, allFinite, entries);
    writePlaces(all);
  }

  void writePlaces(MemorySegment all) {
    MemorySegment.copy(
        entries, 0, all, JAVA_INT_UNALIGNED, (long) firstNumber * Integer.BYTES, size);
  }

  /** Reads the bucket or the entry of each row from those of the whole query. */
  int[] readPlaces(MemorySegment all) {
    MemorySegment.copy(
        all, JAVA_INT_UNALIGNED, (long) firstNumber * Integer.BYTES, entries, 0, size);
    return entries;
  }

  void copyEntries(int[] to, CellIndex index) {
    writer.begin(index.memory(), spec.entryBytes(), to, size, 0);
    append(columns.length - 1);
    for (int axis = 0; axis < spec.dimensions(); axis++) {
      if (spec.isNarrow()) {
        append(axis);
      } else {
        append(coordinates(axis));
      }
    }
    endWithFields();
  }

  void copyFields(int[] to, CellIndex index) {
    writer.begin(index.memory(), spec.entryBytes(), to, size, spec.firstFieldOffset());
    endWithFields();
  }

  /** Returns whether each row is the entity in its entry. */
  boolean hasEntitiesOf(int[] at, CellIndex index) {
    var _ = columns[columns.length - 1].readBits(firstRow, size, entities, ints);
    for (int i = 0; i < size; i++) {
      if (index.entity(at[i]) != entities[i]) {
        return false;
      }
    }
    return true;
  }

  private void endWithFields() {
    for (int column = spec.dimensions(); column < columns.length - 1; column++) {
      append(column);
    }
    writer.end();
  }

  private void append(int column) {
    writer.append(columns[column].readBits(firstRow, size, writer.next(), ints));
  }

  private void append(double[] values) {
    long[] bits = writer.next();
    for (int i = 0; i < size; i++) {
      bits[i] = Double.doubleToRawLongBits(values[i]);
    }
    writer.append(Double.BYTES);
  }
}
