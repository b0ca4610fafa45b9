package dev.gatun.experiment.table;

import java.io.Serializable;

/** A named column. Its cells are null, or of the class that its type names. */
public record Column(String name, Column.Type type) implements Serializable {
  /** What a column holds. */
  public enum Type {
    /** A {@link Boolean}. */
    BOOLEAN,
    /** An {@link Integer}. */
    INT,
    /** A {@link Long}. */
    LONG,
    /** A {@link Float}. */
    FLOAT,
    /** A {@link Double}. */
    DOUBLE,
    /** A {@link String}, which for an enum is the constant's name. */
    TEXT
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
