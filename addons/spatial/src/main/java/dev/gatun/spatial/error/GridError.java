package dev.gatun.spatial.error;

import dev.gatun.error.ErrorCode;

/** Failures of neighbour grids. */
public enum GridError implements ErrorCode {
  /** A cell size, box, radius or count is out of range, or a point has the wrong dimensions. */
  BAD_GRID_ARGUMENT(651),
  /** A field cannot be a coordinate, is not copied, or is read as a type that it does not have. */
  BAD_GRID_FIELD(652),
  /** A query does not give the grid the components that it needs. */
  BAD_GRID_QUERY(653),
  /**
   * A grid is used while it is rebuilt, before its first rebuild or the first after a restore, or
   * after it was closed.
   */
  GRID_NOT_READY(654),
  /** A search is used twice, or its result is read while it is on no neighbour. */
  STALE_SEARCH(655);

  private final int number;

  GridError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
