package dev.gatun.simd.source;

import java.lang.invoke.MethodHandle;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An argument that shows any entity, once {@code moveTo(long)} or {@code tryMoveTo(long)} has moved
 * it. It is at an address: a region in the upper half of a {@code long} and a row in the lower, or
 * a negative number for nowhere, as it is at the start of each row. Each region has a segment, and
 * a start in it for each column.
 *
 * <p>For a run, the engine may offer lanes a flat copy of all values as 32-bit words. What they
 * find is then no address, but the place where an entity's words start.
 *
 * @param index its place in the call's argument array
 * @param type the class whose methods run. None of them keeps the object. It extends that of the
 *     views that {@code view(long)} returns, and {@code has} and {@code get} take an entity too.
 * @param component the name that users know its component by
 * @param writes whether it has setters
 * @param seesWrites whether it shows what earlier rows have written through other views
 * @param columns how many starts a region has
 * @param cells the getters and setters that merely load and store, by name
 * @param stamp where setters also store the time, if changes are tracked
 * @param locator {@code (Object view) Object}: what the engine's handles take
 */
public record LookupView(
    int index,
    Class<?> type,
    String component,
    boolean writes,
    boolean seesWrites,
    int columns,
    Map<String, Cell> cells,
    @Nullable Stamp stamp,
    MethodHandle locator,
    Engine engine) {

  /**
   * Where a field is in a region.
   *
   * @param carrier the primitive type in memory, never {@code boolean}
   * @param offset the bytes from the start of a row's place in the column
   * @param length the number of elements. With more than one, accessors take an index first.
   * @param word where it starts among an entity's words. An element fills one or two of them.
   */
  public record Cell(Class<?> carrier, int column, int stride, int offset, int length, int word) {
    /** Returns the bytes of one element. */
    public int size() {
      return Column.sizeOf(carrier);
    }

    /** Returns the words of one element. */
    public int words() {
      return Math.ceilDiv(size(), Integer.BYTES);
    }

    /** Returns the place of one element. */
    public Cell element(int index) {
      return new Cell(carrier, column, stride, offset + index * size(), 1, word + index * words());
    }
  }

  /**
   * What a setter also writes.
   *
   * @param value {@code (Object[] arguments, Object cursor) long}
   */
  public record Stamp(Cell cell, MethodHandle value) {}

  /**
   * What the engine does with a locator. The arrays hold for as long as a loop runs.
   *
   * @param begin {@code (Object) MemorySegment[]}: starts a loop, and gives each region's segment
   * @param starts {@code (Object) long[]}: the starts of region 0, then of 1, and so on
   * @param find {@code (Object, long entity) long}: an address, without moving the view there
   * @param findAll {@code (Object, long[] entities, int count, long[] addresses) void}
   * @param buffer {@code (Object, int number, int length) long[]}: an array of the locator's own
   * @param touch {@code (Object, int region) void}: what a move also does if the view writes
   * @param end {@code (Object) void}: follows a loop that may have touched, even one that threw
   * @param show {@code (Object, long address) void}: moves the view, perhaps to nowhere
   * @param shown {@code (Object) long}: where the view was moved for the current row
   * @param words {@code (Object) int[]}: the flat copy, which is empty if there is none
   * @param findOnLanes like {@code findAll}, but gives places if there is a flat copy
   */
  public record Engine(
      MethodHandle begin,
      MethodHandle starts,
      MethodHandle find,
      MethodHandle findAll,
      MethodHandle buffer,
      MethodHandle touch,
      MethodHandle end,
      MethodHandle show,
      MethodHandle shown,
      MethodHandle words,
      MethodHandle findOnLanes) {}
}
