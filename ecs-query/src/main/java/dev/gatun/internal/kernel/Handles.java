package dev.gatun.internal.kernel;

import static java.lang.invoke.MethodType.methodType;

import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowAccess;
import dev.gatun.spi.Cursor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Set;

/** The handles through which emitted code asks the engine's cursors where things are. */
final class Handles {
  private static final Lookup LOOKUP = MethodHandles.lookup();
  private static final MethodHandle START = start();

  /** {@code (Object[] arguments, Object cursor) long}: what setters of tracked components store. */
  static final MethodHandle STAMP =
      MethodHandles.dropArguments(ofPointer("stamp", long.class), 0, Object[].class);

  /** For a method without lookups, whose loop need not end them with each row. */
  static final RowAccess ROWS = rows("setRow");

  static final RowAccess ROWS_WITH_LOOKUPS = rows("moveTo");

  private Handles() {}

  /** Returns {@code (Object[] arguments) type}. */
  static MethodHandle argument(int index, Class<?> type) {
    return MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, index)
        .asType(methodType(type, Object[].class));
  }

  /** Returns a {@link Column#offset}, given {@code (Object[] arguments) Cursor}. */
  static MethodHandle offset(MethodHandle cursor, int column, int withinCell) {
    MethodHandle start = MethodHandles.insertArguments(START, 1, column, withinCell);
    return MethodHandles.dropArguments(
        MethodHandles.filterReturnValue(cursor, start), 1, Object.class);
  }

  @SuppressWarnings("UnusedMethod") // It is START.
  private static long start(Cursor cursor, int column, int withinCell) {
    return cursor.offset(column, 0) + withinCell;
  }

  private static RowAccess rows(String move) {
    return new RowAccess(
        ofPointer("memory", MemorySegment.class),
        ofPointer(move, void.class, int.class),
        new Column(
            new Column.Id("", "", "the entity", 0),
            long.class,
            Long.BYTES,
            MethodHandles.empty(methodType(long.class, Object[].class, Object.class))),
        Set.of(RowPointer.class, ComponentCursor.class),
        LOOKUP);
  }

  private static MethodHandle start() {
    try {
      return LOOKUP.findStatic(
          Handles.class, "start", methodType(long.class, Cursor.class, int.class, int.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static MethodHandle ofPointer(String name, Class<?> result, Class<?>... parameters) {
    try {
      MethodHandle handle =
          LOOKUP.findVirtual(RowPointer.class, name, methodType(result, parameters));
      return handle.asType(handle.type().changeParameterType(0, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
