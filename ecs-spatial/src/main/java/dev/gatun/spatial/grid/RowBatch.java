package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;

/** Some consecutive rows of one chunk. Each slice reuses one. */
final class RowBatch {
  static final int CAPACITY = 256;

  final int slice;

  private final GridSpec spec;
  private final double[][] coordinates;
  private final long[] entities = new long[CAPACITY];
  private final float[] floats = new float[CAPACITY];
  private final int[] slots = new int[CAPACITY];
  private SourceColumn[] columns = new SourceColumn[0];
  private int firstRow;
  private int firstNumber;
  private int size;

  RowBatch(GridSpec spec, int slice) {
    this.spec = spec;
    this.slice = slice;
    coordinates = new double[spec.dimensions()][CAPACITY];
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

  /** Returns the place of the first row among all rows of the query. */
  int number() {
    return firstNumber;
  }

  /** Reads one coordinate of each row, wrapped. */
  double[] coordinates(int axis) {
    double[] values = coordinates[axis];
    columns[axis].read(firstRow, size, values, floats);
    spec.ruler(axis).wrap(values, size);
    return values;
  }

  /** Writes the bucket of each row among those of the whole query. */
  void findBuckets(Buckets buckets, MemorySegment all) {
    buckets.find(this, slots);
    MemorySegment.copy(slots, 0, all, JAVA_INT_UNALIGNED, (long) firstNumber * Integer.BYTES, size);
  }

  /** Reads the slot of each row from those of the whole query. */
  int[] slots(MemorySegment all) {
    MemorySegment.copy(all, JAVA_INT_UNALIGNED, (long) firstNumber * Integer.BYTES, slots, 0, size);
    return slots;
  }

  /** Copies the ids and the coordinates. */
  void copyPoints(int[] to, CellIndex index) {
    boolean solid = spec.dimensions() == 3;
    long[] ids = entities();
    double[] xs = coordinates(0);
    double[] ys = coordinates(1);
    double[] zs = solid ? coordinates(2) : ys;
    MemorySegment memory = index.memory();
    boolean narrow = spec.isNarrow();
    long step = spec.entryBytes();
    for (int i = 0; i < size; i++) {
      if (to[i] != SourceColumn.NO_SLOT) {
        long entry = to[i] * step;
        Segments.setLong(memory, entry, ids[i]);
        CellIndex.setCoordinate(memory, narrow, entry, 0, xs[i]);
        CellIndex.setCoordinate(memory, narrow, entry, 1, ys[i]);
        if (solid) {
          CellIndex.setCoordinate(memory, narrow, entry, 2, zs[i]);
        }
      }
    }
  }

  void copyFields(int[] to, CellIndex index) {
    for (int column = spec.dimensions(); column < columns.length - 1; column++) {
      int inEntry = spec.offsetOf(column - spec.dimensions());
      columns[column].scatter(firstRow, size, to, index.memory(), inEntry, spec.entryBytes());
    }
  }

  /** Returns whether each row that has a slot is the entity in it. */
  boolean hasEntitiesOf(int[] at, CellIndex index) {
    long[] ids = entities();
    for (int i = 0; i < size; i++) {
      if (at[i] != SourceColumn.NO_SLOT && index.entity(at[i]) != ids[i]) {
        return false;
      }
    }
    return true;
  }

  private long[] entities() {
    columns[columns.length - 1].readEntities(firstRow, size, entities);
    return entities;
  }
}
