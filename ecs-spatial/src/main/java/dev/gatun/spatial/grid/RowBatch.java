package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Some consecutive rows of one chunk. Each task of a rebuild reuses one. */
final class RowBatch {
  static final int CAPACITY = 256;

  final int task;

  private final GridSpec spec;
  private final double[][] coordinates;
  private final int[] slots = new int[CAPACITY];
  private SourceColumn[] columns = new SourceColumn[0];
  private int firstRow;
  private int firstNumber;
  private int size;

  RowBatch(GridSpec spec, int task) {
    this.spec = spec;
    this.task = task;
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
    columns[axis].read(firstRow, size, values);
    Ruler ruler = spec.ruler(axis);
    if (ruler.periodic()) {
      for (int i = 0; i < size; i++) {
        values[i] = ruler.wrap(values[i]);
      }
    }
    return values;
  }

  /** Reads the slot of each row from those of the whole query. */
  int[] slots(MemorySegment all) {
    MemorySegment.copy(all, JAVA_INT_UNALIGNED, (long) firstNumber * Integer.BYTES, slots, 0, size);
    return slots;
  }

  void copyEntities(int[] to, CellIndex index) {
    copy(columns.length - 1, to, index, 0);
  }

  void copyFields(int[] to, CellIndex index) {
    for (int column = spec.dimensions(); column < columns.length - 1; column++) {
      copy(column, to, index, spec.offsetOf(column - spec.dimensions()));
    }
  }

  /** Returns whether each row that has a slot is the entity in it. */
  boolean hasEntitiesOf(int[] at, CellIndex index) {
    SourceColumn entities = columns[columns.length - 1];
    for (int i = 0; i < size; i++) {
      if (at[i] != SourceColumn.NO_SLOT && index.entity(at[i]) != entities.entity(firstRow + i)) {
        return false;
      }
    }
    return true;
  }

  private void copy(int column, int[] to, CellIndex index, int inEntry) {
    columns[column].scatter(
        firstRow, size, to, index.memory(), index.entryAt(0) + inEntry, spec.entryBytes());
  }
}
