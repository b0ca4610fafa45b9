package dev.gatun.spi;

/** The generated classes through which code reaches a component. */
public enum ViewKind {
  /** Reads one entity. */
  REF,
  /** Reads and writes one entity. */
  MUT,
  /** Reads any entity. */
  LOOKUP,
  /** Reads and writes any entity. */
  MUT_LOOKUP,
  /** Reads the columns of a chunk. */
  COLUMNS,
  /** Reads and writes the columns of a chunk. */
  MUT_COLUMNS;

  /** Returns whether the view writes. */
  public boolean isMutable() {
    return this == MUT || this == MUT_LOOKUP || this == MUT_COLUMNS;
  }

  /** Returns whether the view moves from entity to entity on request. */
  public boolean isLookup() {
    return this == LOOKUP || this == MUT_LOOKUP;
  }

  /** Returns whether the view gives whole columns. */
  public boolean isColumns() {
    return this == COLUMNS || this == MUT_COLUMNS;
  }
}
