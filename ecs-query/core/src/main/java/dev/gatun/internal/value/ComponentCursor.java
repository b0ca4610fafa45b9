package dev.gatun.internal.value;

import static java.util.Objects.requireNonNull;

import dev.gatun.memory.bits.Segments;
import dev.gatun.spi.Cursor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.SwitchPoint;
import org.jspecify.annotations.Nullable;

/** One component's columns at a {@link RowPointer}. The only cursor, so that calls to it inline. */
public final class ComponentCursor extends Cursor {
  /** The first column of a component that the row lacks. Using it fails a bounds check. */
  public static final int ABSENT = Integer.MIN_VALUE / 2;

  /** Until a cursor has turns, as in most programs none does, the JIT drops the test for them. */
  private static final SwitchPoint NO_TURNS = new SwitchPoint();

  private final RowPointer pointer;
  private final boolean writable;
  private int firstColumn = ABSENT;

  /** Null unless it is a lookup's that several threads have moved. */
  private @Nullable LookupOwner turns;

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

  void share(@Nullable LookupOwner among) {
    if (among != null && !NO_TURNS.hasBeenInvalidated()) {
      SwitchPoint.invalidateAll(new SwitchPoint[] {NO_TURNS});
    }
    turns = among;
  }

  private ComponentCursor current() {
    LookupOwner shared = NO_TURNS.hasBeenInvalidated() ? turns : null;
    return shared == null ? this : shared.current();
  }

  @Override
  public MemorySegment memory() {
    return current().pointer.memory();
  }

  @Override
  public long offset(int column, long stride) {
    return current().ownOffset(column, stride);
  }

  private long ownOffset(int column, long stride) {
    return pointer.offset(firstColumn + column, stride);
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
    return requireNonNull(current().pointer.object());
  }

  @Override
  public void object(Object value) {
    current().pointer.object(requireNonNull(value, "A component's value is null"));
  }

  @Override
  public MemorySegment column(int column) {
    return pointer.chunk().column(firstColumn + column, writable);
  }
}
