package dev.gatun.spi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.gatun.memory.LatticeMemory;
import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.source.StandIn;
import dev.gatun.space.Space;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the cells of one lattice, for a generated view. Only the engine extends it. The
 * readers are static so that lanes can put {@link LaneCells} in their place.
 */
public abstract class Cells {
  /** What the view shows during its system's run, which spares each access the checks. */
  @Nullable Storage open;

  /** For the engine. */
  protected Cells() {}

  /** A lattice's columns: one for each field of its layout, each at a start in the memory. */
  @SuppressWarnings("ArrayRecordComponent") // It is compared by identity.
  public record Storage(Space space, int count, MemorySegment memory, long[] starts) {
    /** Returns where a cell's value is, or throws if there is no such cell. */
    public long offset(int column, int bytes, int cell) {
      return starts[column] + (long) (cell >= 0 && cell < count ? cell : space.check(cell)) * bytes;
    }
  }

  /** Returns the columns outside a system's run, or throws if they cannot be used now. */
  protected abstract Storage acquire(boolean writes);

  /** Returns the memory of the lattice. */
  public abstract LatticeMemory memory();

  /** Does what {@link #getInt} does for the first rows of a block, during a system's run. */
  protected abstract void gather(int column, int bytes, int[] cells, int[] to, int rows);

  /** Does so for {@link #getLong}. */
  protected abstract void gather(int column, int[] cells, long[] to, int rows);

  /** Starts a system's run, or with null ends it. */
  protected final void open(@Nullable Storage storage) {
    open = storage;
  }

  /** Returns the columns for one access. */
  protected final Storage storage(boolean writes) {
    Storage storage = open;
    return storage != null ? storage : acquire(writes);
  }

  /** Returns the lattice's space. */
  @StandIn(LaneCells.class)
  public static Space spaceOf(Cells cells) {
    return cells.storage(false).space();
  }

  /** Returns a value of 1, 2 or 4 bytes, with its sign. */
  @StandIn(LaneCells.class)
  public static int getInt(Cells cells, int column, int bytes, int cell) {
    Storage storage = cells.storage(false);
    return read(Segments.pin(storage.memory()), storage.offset(column, bytes, cell), bytes);
  }

  /** Returns a {@code long}. */
  @StandIn(LaneCells.class)
  public static long getLong(Cells cells, int column, int cell) {
    Storage storage = cells.storage(false);
    return Segments.getLong(storage.memory(), storage.offset(column, Long.BYTES, cell));
  }

  /** Returns a {@code float}. */
  public static float getFloat(Cells cells, int column, int cell) {
    return Float.intBitsToFloat(getInt(cells, column, Float.BYTES, cell));
  }

  /** Returns a {@code double}. */
  public static double getDouble(Cells cells, int column, int cell) {
    return Double.longBitsToDouble(getLong(cells, column, cell));
  }

  /** Returns the constant whose ordinal a cell holds. */
  public static <E> E getConstant(Cells cells, int column, E[] constants, int cell) {
    return constants[getInt(cells, column, Integer.BYTES, cell)];
  }

  /** Stores the low 1, 2 or 4 bytes of a value. */
  public final void setInt(int column, int bytes, int cell, int value) {
    Storage storage = storage(true);
    MemorySegment memory = Segments.pin(storage.memory());
    long offset = storage.offset(column, bytes, cell);
    switch (bytes) {
      case Byte.BYTES -> memory.set(JAVA_BYTE, offset, (byte) value);
      case Short.BYTES -> memory.set(JAVA_SHORT_UNALIGNED, offset, (short) value);
      default -> Segments.setInt(memory, offset, value);
    }
  }

  /** Stores a {@code long}. */
  public final void setLong(int column, int cell, long value) {
    Storage storage = storage(true);
    Segments.setLong(storage.memory(), storage.offset(column, Long.BYTES, cell), value);
  }

  /** Stores a {@code float}. */
  public final void setFloat(int column, int cell, float value) {
    setInt(column, Float.BYTES, cell, Float.floatToRawIntBits(value));
  }

  /** Stores a {@code double}. */
  public final void setDouble(int column, int cell, double value) {
    setLong(column, cell, Double.doubleToRawLongBits(value));
  }

  /** Reads a value of 1, 2 or 4 bytes, with its sign. */
  protected static int read(MemorySegment memory, long offset, int bytes) {
    return switch (bytes) {
      case Byte.BYTES -> memory.get(JAVA_BYTE, offset);
      case Short.BYTES -> memory.get(JAVA_SHORT_UNALIGNED, offset);
      default -> Segments.getInt(memory, offset);
    };
  }
}
