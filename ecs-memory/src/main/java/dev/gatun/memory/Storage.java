package dev.gatun.memory;

/** Where a component's values live. */
public enum Storage {
  /** In tables, with a column for each leaf field. Best for SIMD. */
  SPLIT,
  /** In tables, as one column of C structs. Best for lookup by entity, and for C pointers. */
  PACKED,
  /** Outside the tables, as C structs, so that adding or removing one moves nothing. */
  SPARSE,
  /** Outside the tables, as ordinary objects. For things that have no fixed layout. */
  HEAP;

  /** Returns whether values are in the columns of chunks. */
  public boolean isInTables() {
    return this == SPLIT || this == PACKED;
  }
}
