package dev.gatun.simd.source;

import java.lang.invoke.MethodHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The meaning of a method of a {@link RowView}. */
public sealed interface Leaf {
  /**
   * A getter and perhaps a setter of a primitive, of a boolean stored as a byte, or of an enum
   * stored as an int.
   *
   * @param elements the field's column, or one for each index of an array
   * @param indexed whether the accessors take an index first
   */
  record Field(List<Column> elements, boolean indexed, @Nullable Stamp stamp) implements Leaf {}

  /**
   * A getter that takes two or three offsets, each up to a reach. Where those are constants, it is
   * the getter of a column.
   */
  record Neighbor(int reach, Columns columns) implements Leaf {
    /** Finds the column at some offsets. */
    @FunctionalInterface
    public interface Columns {
      Column at(int dx, int dy, int dz);
    }

    /** Returns the field at constant offsets, or null if they are out of reach. */
    public @Nullable Field at(List<Integer> offsets) {
      for (int offset : offsets) {
        if (offset < -reach || offset > reach) {
          return null;
        }
      }
      int dz = offsets.size() > 2 ? offsets.get(2) : 0;
      return new Field(List.of(columns.at(offsets.get(0), offsets.get(1), dz)), false, null);
    }
  }

  /** A getter of another entity's field, or a method that takes such an entity. */
  record Lookup(LookupView view) implements Leaf {}

  /** Returns the row's entity id. */
  record Entity() implements Leaf {}

  /** Returns 0, 1, 2 and so on, starting again on each row. */
  record Counter() implements Leaf {}

  /**
   * What a setter also writes, for exact change tracking.
   *
   * @param value {@code (Object[] arguments, Object cursor) long}
   */
  record Stamp(Column column, MethodHandle value) {}
}
