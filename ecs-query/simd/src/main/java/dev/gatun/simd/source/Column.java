package dev.gatun.simd.source;

import java.lang.invoke.MethodHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One stored value per row. Columns are equal if their ids are, and otherwise never overlap.
 *
 * @param carrier the primitive type in memory, never {@code boolean}
 * @param stride the bytes from one row to the next
 * @param start finds row zero's value
 * @param place where the value is among the stride's bytes, all of which belong to its row
 */
public record Column(Id id, Class<?> carrier, int stride, Start start, Place place) {
  /** Finds a column in the cursor's chunk, in both of the ways of {@link RowAccess.Cursors}. */
  public interface Start {
    long of(@Nullable Object[] arguments, Object cursor);

    /** Returns {@link #of} as {@code (Object[] arguments, Object cursor) long}. */
    MethodHandle handle();
  }

  /**
   * Says which stored number a column is, for any back end that has to find it.
   *
   * @param end the end of an edge, or an empty string for the row itself
   * @param component the component's full name, or an empty string for the entity ids
   * @param field the field's name in the component's layout
   * @param element the index in an array field, or zero
   */
  public record Id(String end, String component, String field, int element) {
    // A record's own methods would each cost a new JVM milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Id id
          && element == id.element
          && field.equals(id.field)
          && component.equals(id.component)
          && end.equals(id.end);
    }

    @Override
    public int hashCode() {
      return Objects.hash(end, component, field, element);
    }
  }

  /**
   * A column's place among others that it is interleaved with.
   *
   * @param struct is the same for all of them: a packed component, or an array field
   * @param offset the bytes from the start of a row's struct
   */
  public record Place(Id struct, int offset) {}

  /** The widest stride that lanes are tried on. Past it, each row costs a cache miss anyway. */
  public static final int MAX_LANE_STRIDE = 256;

  /** Describes a column that has its stride to itself. */
  public Column(Id id, Class<?> carrier, int stride, Start start) {
    this(id, carrier, stride, start, new Place(id, 0));
  }

  /** Returns where a row's value is in the cursor's chunk. */
  public long offsetOf(@Nullable Object[] arguments, Object cursor, int row) {
    return start.of(arguments, cursor) + (long) row * stride;
  }

  /** Returns the name that users know, such as {@code Position.x}. */
  public String name() {
    String component = id.component().replaceFirst(".*[.$]", "");
    return component.isEmpty() ? id.field() : component + "." + id.field();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column column && id.equals(column.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  /** Returns the bytes of one value. */
  public int size() {
    return sizeOf(carrier);
  }

  static int sizeOf(Class<?> carrier) {
    if (carrier == byte.class) {
      return 1;
    }
    if (carrier == short.class || carrier == char.class) {
      return 2;
    }
    return carrier == int.class || carrier == float.class ? 4 : 8;
  }

  /** Returns whether rows follow one another with no gap. */
  public boolean isDense() {
    return stride == size();
  }
}
