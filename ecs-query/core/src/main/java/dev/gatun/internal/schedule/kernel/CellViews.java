package dev.gatun.internal.schedule.kernel;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.value.CellCursor;
import dev.gatun.memory.Field;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.RowView;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Window;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the columns of the current cell's place, and of the cells around it. */
final class CellViews {
  private CellViews() {}

  /** Describes a {@code Cell}. All parameters of that type show the same columns. */
  static RowView ofCell(int argument) throws ReflectiveOperationException {
    VarHandle cursor =
        MethodHandles.privateLookupIn(CellCursor.class, MethodHandles.lookup())
            .findVarHandle(CellCursor.class, "cursor", Cursor.class);
    Map<String, Leaf> leaves = new HashMap<>();
    for (int column = 0; column < CellCursor.COLUMNS; column++) {
      String name = CellCursor.ACCESSORS.get(column);
      Column.Start start = new ViewPath(argument).to(cursor).toColumn(column, 0);
      Column values = new Column(new Column.Id("", "", name, 0), int.class, Integer.BYTES, start);
      leaves.put(name, new Leaf.Field(List.of(values), false, null));
    }
    return new RowView(CellCursor.class, leaves, Map.of(), false);
  }

  /** Describes an {@code Around}, in which a field at a constant offset is a column. */
  static RowView around(Class<?> type, ComponentType<?> component, int argument, int reach)
      throws ReflectiveOperationException {
    ComponentDescriptor<?> descriptor = requireNonNull(component.descriptor());
    VarHandle window = descriptor.lookup().findVarHandle(type, "window", Window.class);
    Map<String, Leaf> leaves = new HashMap<>();
    for (int index = 0; index < descriptor.accessors().size(); index++) {
      int column = index;
      Field field = component.layout().fields().get(column);
      Leaf.Neighbor.Columns columns =
          (dx, dy, dz) -> {
            String name = "%s at (%s, %s, %s)".formatted(field.name(), dx, dy, dz);
            return new Column(
                new Column.Id("", component.name(), name, argument),
                Views.carrier(field.type()),
                field.byteSize(),
                new Start(argument, window, column, field.byteSize(), dx, dy, dz));
          };
      leaves.put(descriptor.accessors().get(column), new Leaf.Neighbor(reach, columns));
    }
    return new RowView(type, leaves, Map.of(), false);
  }

  private record Start(
      int argument, VarHandle window, int column, int bytes, int dx, int dy, int dz)
      implements Column.Start {
    @Override
    public long of(@Nullable Object[] arguments, Object cursor) {
      Window found = (Window) window.get(requireNonNull(arguments[argument]));
      return found.start(column, bytes, dx, dy, dz);
    }

    @Override
    public MethodHandle handle() {
      return Handles.virtual(Column.Start.class, "of", long.class, Object[].class, Object.class)
          .bindTo(this)
          .asType(methodType(long.class, Object[].class, Object.class));
    }
  }
}
