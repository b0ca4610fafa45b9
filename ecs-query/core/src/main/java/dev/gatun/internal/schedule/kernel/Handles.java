package dev.gatun.internal.schedule.kernel;

import static java.lang.invoke.MethodType.methodType;

import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowAccess;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How emitted code asks the engine's cursor where things are. */
final class Handles {
  /** For a method without lookups, whose loop need not end them with each row. */
  static final RowAccess ROWS = rows(false);

  static final RowAccess ROWS_WITH_LOOKUPS = rows(true);

  private record Pointers(boolean endsLookups) implements RowAccess.Cursors {
    @Override
    public MemorySegment memory(Object cursor) {
      return ((RowPointer) cursor).memory();
    }

    @Override
    public void accept(Object cursor, int row) {
      if (endsLookups) {
        ((RowPointer) cursor).moveTo(row);
      } else {
        ((RowPointer) cursor).setRow(row);
      }
    }

    @Override
    public MethodHandle memoryHandle() {
      return ofPointer("memory", MemorySegment.class);
    }

    @Override
    public MethodHandle moveHandle() {
      return ofPointer(endsLookups ? "moveTo" : "setRow", void.class, int.class);
    }
  }

  /** The entities are at the start of each chunk. */
  private record Entities() implements Column.Start {
    @Override
    public long of(@Nullable Object[] arguments, Object cursor) {
      return 0;
    }

    @Override
    public MethodHandle handle() {
      return MethodHandles.empty(methodType(long.class, Object[].class, Object.class));
    }
  }

  /** Made on first use, since most programs track nothing. */
  private static final class Stamp {
    static final MethodHandle HANDLE =
        MethodHandles.dropArguments(ofPointer("stamp", long.class), 0, Object[].class);
  }

  private Handles() {}

  /** Returns {@code (Object[] arguments, Object cursor) long}: what tracked setters store. */
  static MethodHandle stamp() {
    return Stamp.HANDLE;
  }

  private static RowAccess rows(boolean endsLookups) {
    return new RowAccess(
        new Pointers(endsLookups),
        new Column(new Column.Id("", "", "the entity", 0), long.class, Long.BYTES, new Entities()),
        Set.of(RowPointer.class, ComponentCursor.class),
        MethodHandles.lookup());
  }

  private static MethodHandle ofPointer(String name, Class<?> result, Class<?>... parameters) {
    try {
      MethodHandle handle =
          MethodHandles.lookup()
              .findVirtual(RowPointer.class, name, methodType(result, parameters));
      return handle.asType(handle.type().changeParameterType(0, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
