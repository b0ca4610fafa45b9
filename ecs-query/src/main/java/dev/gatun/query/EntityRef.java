package dev.gatun.query;

/** A view of which entity a query is visiting. */
public interface EntityRef {
  /** Returns the entity of the current row. */
  long id();
}
