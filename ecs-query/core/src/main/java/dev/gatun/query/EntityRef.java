package dev.gatun.query;

/**
 * A view of which entity a query is visiting. It is valid as long as the other views of its row
 * are.
 */
public interface EntityRef {
  /** Returns the entity of the current row. */
  long id();
}
