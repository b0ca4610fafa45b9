package dev.gatun.internal.value;

import static java.util.Objects.requireNonNull;

import dev.gatun.memory.bits.Segments;
import dev.gatun.spi.Cursor;
import java.lang.foreign.MemorySegment;

/** One component's columns at a {@link RowPointer}. The only cursor, so that calls to it inline. */
public final class ComponentCursor extends Cursor {
  /** The first column of a component that the row lacks. Using it fails a bounds check. */
  public static final int ABSENT = Integer.MIN_VALUE / 2;

  private final RowPointer pointer;
  private final boolean writable;
  private int firstColumn = ABSENT;

  public ComponentCursor(RowPointer pointer, boolean writable) {
    this.pointer = pointer;
    this.writable = writable;
  }

  public RowPointer pointer() {
    return pointer;
  }

  /** Returns the place of the component's first column in the pointer's offsets. */
  public int firstColumn() {
    return firstColumn;
  }

  public void firstColumn(int column) {
    firstColumn = column;
  }

  public boolean isWritable() {
    return writable;
  }

  @Override
  public MemorySegment memory() {
    return pointer.memory();
  }

  @Override
  public long offset(int column, long stride) {
    return pointer.offsets()[firstColumn + column] + pointer.row() * stride;
  }

  @Override
  public void markChanged(int column) {
    Segments.setLong(memory(), offset(column, Long.BYTES), pointer.stamp());
  }

  @Override
  public boolean isPresent() {
    return firstColumn != ABSENT;
  }

  @Override
  public Object object() {
    return requireNonNull(pointer.objects()[pointer.row()]);
  }

  @Override
  public void object(Object value) {
    pointer.objects()[pointer.row()] = requireNonNull(value, "A component's value is null");
  }

  @Override
  public MemorySegment column(int column) {
    return pointer.chunk().column(firstColumn + column, writable);
  }
}
