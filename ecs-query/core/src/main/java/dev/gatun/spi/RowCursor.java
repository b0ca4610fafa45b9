package dev.gatun.spi;

/** The row that the views of one system or query share. Only the engine extends it. */
public abstract class RowCursor {
  /** For the engine. */
  protected RowCursor() {}

  /** Moves all of the views to a row of the current chunk. */
  public abstract void moveTo(int row);

  /** Returns the entity of the current row. */
  public abstract long entity();
}
