package dev.gatun.internal.schedule.kernel;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.gatun.simd.source.Column;
import dev.gatun.spi.Cursor;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The way from a system's arguments to a view, to one of its parts, or to a cursor. */
final class ViewPath {
  private final int argument;
  private final VarHandle[] fields;

  ViewPath(int argument) {
    this(argument, new VarHandle[0]);
  }

  private ViewPath(int argument, VarHandle[] fields) {
    this.argument = argument;
    this.fields = fields;
  }

  ViewPath to(VarHandle field) {
    VarHandle[] longer = Arrays.copyOf(fields, fields.length + 1);
    longer[fields.length] = field;
    return new ViewPath(argument, longer);
  }

  /** Returns the start of a column, for a path that ends at a cursor. */
  Column.Start toColumn(int column, int withinCell) {
    return new Column.Start() {
      @Override
      public long of(@Nullable Object[] arguments, Object row) {
        Object found = requireNonNull(arguments[argument]);
        for (VarHandle field : fields) {
          found = (Object) field.get(found);
        }
        return start((Cursor) found, column, withinCell);
      }

      @Override
      public MethodHandle handle() {
        MethodHandle start = MethodHandles.insertArguments(startHandle(), 1, column, withinCell);
        return MethodHandles.dropArguments(
            MethodHandles.filterReturnValue(getter(), start), 1, Object.class);
      }
    };
  }

  /** Returns {@code (Object[] arguments) Cursor}. */
  private MethodHandle getter() {
    MethodHandle getter =
        MethodHandles.insertArguments(
            MethodHandles.arrayElementGetter(Object[].class), 1, argument);
    for (VarHandle field : fields) {
      MethodHandle next = field.toMethodHandle(VarHandle.AccessMode.GET);
      getter =
          MethodHandles.filterReturnValue(
              getter.asType(getter.type().changeReturnType(next.type().parameterType(0))), next);
    }
    return getter;
  }

  private static long start(Cursor cursor, int column, int withinCell) {
    return cursor.offset(column, 0) + withinCell;
  }

  private static MethodHandle startHandle() {
    try {
      return MethodHandles.lookup()
          .findStatic(
              ViewPath.class, "start", methodType(long.class, Cursor.class, int.class, int.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
