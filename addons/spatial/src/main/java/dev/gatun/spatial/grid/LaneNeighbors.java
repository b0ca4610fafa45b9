package dev.gatun.spatial.grid;

import static dev.gatun.spatial.grid.LaneSearch.check;

import org.jspecify.annotations.Nullable;

/**
 * Stands in for {@link Neighbors} on lanes, as {@link LaneSearch} describes. Each round takes every
 * row to its own next neighbour, so sums have the order that they have in scalar code.
 */
@SuppressWarnings("unused") // Methods are found by the names of those that they stand in for.
final class LaneNeighbors {
  final int count;

  private final CellIndex index;
  private final boolean solid;
  private final @Nullable Object matches;
  private final int end;
  private final double x;
  private final double y;
  private final double z;
  private int place;
  private boolean started;
  private boolean closed;

  LaneNeighbors(
      CellIndex index,
      boolean solid,
      @Nullable Object matches,
      int first,
      int count,
      double x,
      double y,
      double z) {
    this.index = index;
    this.solid = solid;
    this.matches = matches;
    this.place = first - 1;
    this.end = first + count;
    this.count = count;
    this.x = x;
    this.y = y;
    this.z = z;
  }

  boolean next() {
    check(!closed);
    started = true;
    return ++place < end;
  }

  long entity() {
    long[] entity = {0};
    Gathers.entities(1, index, offset(), entity);
    return entity[0];
  }

  double dx() {
    return index.spec.x().offset(x, coordinate(0));
  }

  double dy() {
    return index.spec.y().offset(y, coordinate(1));
  }

  double dz() {
    checkOnNeighbour();
    return solid ? index.spec.z().offset(z, coordinate(2)) : 0;
  }

  double distanceSquared() {
    return solid ? CellWalk.squared(dx(), dy(), dz()) : dx() * dx() + dy() * dy();
  }

  double distance() {
    return Math.sqrt(distanceSquared());
  }

  float getFloat(GridField field) {
    checkReadable(field, GridField.FLOAT);
    float[] value = {0};
    Gathers.floats(1, index, field, offset(), value);
    return value[0];
  }

  double getDouble(GridField field) {
    checkReadable(field, GridField.DOUBLE);
    double[] value = {0};
    Gathers.doubles(1, index, field, offset(), value);
    return value[0];
  }

  int getInt(GridField field) {
    return integer(field, GridField.INT);
  }

  long getLong(GridField field) {
    checkReadable(field, GridField.LONG);
    long[] value = {0};
    Gathers.longs(1, index, field, offset(), value);
    return value[0];
  }

  boolean getBoolean(GridField field) {
    return integer(field, GridField.BOOLEAN) != 0;
  }

  /** In scalar code a second call may close a later search, which reuses the object. */
  void close() {
    check(!closed);
    closed = true;
  }

  private int integer(GridField field, int getter) {
    checkReadable(field, getter);
    int[] value = {0};
    Gathers.ints(1, index, field, offset(), value);
    return value[0];
  }

  private double coordinate(int axis) {
    double[][] point = {{0}, {0}, {0}};
    Gathers.points(1, index, offset(), point[0], point[1], point[2]);
    return point[axis][0];
  }

  private long[] offset() {
    checkOnNeighbour();
    long[] offset = {0};
    Gathers.offsets(1, index, matches, new int[] {place}, offset);
    return offset;
  }

  private void checkOnNeighbour() {
    check(started && !closed && place < end);
  }

  private void checkReadable(GridField field, int getter) {
    check(field.isReadable(index.spec, getter));
  }
}
