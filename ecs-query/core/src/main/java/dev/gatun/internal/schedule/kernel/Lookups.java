package dev.gatun.internal.schedule.kernel;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.storage.StoreLocator;
import dev.gatun.internal.storage.ValuesBySlot;
import dev.gatun.internal.value.ViewType;
import dev.gatun.memory.Field;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.LookupView.Cell;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.Locator;
import dev.gatun.system.Previous;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Tells the compiler where a system's lookups find their values. */
final class Lookups {
  private static final LookupView.Engine IN_TABLES = engine("findInTables");
  private static final LookupView.Engine IN_SET = engine("findInSet");

  private Lookups() {}

  /** Describes a parameter that is a lookup of a component that is not on the heap. */
  static LookupView describe(Parameter[] parameters, int index) {
    Class<?> type = parameters[index].getType();
    ComponentType<?> component = ViewType.of(type).component();
    ComponentDescriptor<?> descriptor = requireNonNull(component.descriptor());
    Layout layout = component.layout();
    boolean split = component.storage() == Storage.SPLIT;
    ColumnGroup group = new ColumnGroup(0, layout, split, component.isTracked());
    IntUnaryOperator strides =
        component.storage().isInTables() ? group::stride : _ -> SparseSet.cellBytes(group);
    Map<String, Cell> cells = new HashMap<>();
    List<String> accessors = descriptor.accessors();
    for (int i = 0; i < accessors.size(); i++) {
      Field field = layout.fields().get(i);
      int column = split ? i : 0;
      if (!accessors.get(i).isEmpty()) {
        cells.put(
            accessors.get(i),
            new Cell(
                Views.carrier(field.type()),
                column,
                strides.applyAsInt(column),
                split ? 0 : field.offset(),
                field.length(),
                ValuesBySlot.wordOf(layout, i)));
      }
    }
    int stamps = group.changedColumn();
    Cell changed =
        group.isTracked()
            ? new Cell(long.class, stamps, strides.applyAsInt(stamps), 0, 1, 0)
            : null;
    return new LookupView(
        index,
        type,
        component.shortName(),
        ViewType.of(type).kind().isMutable(),
        !parameters[index].isAnnotationPresent(Previous.class)
            && Stream.of(parameters).anyMatch(parameter -> writes(parameter, component)),
        group.columnCount(),
        cells,
        changed != null ? new LookupView.Stamp(changed, Handles.stamp()) : null,
        locator(type, descriptor),
        component.storage().isInTables() ? IN_TABLES : IN_SET);
  }

  private static boolean writes(Parameter parameter, ComponentType<?> component) {
    RowParameter row = RowParameter.of(parameter.getParameterizedType());
    ViewType view = row == null ? null : row.view();
    return view != null
        && view.kind().isMutable()
        && RowMethods.componentsOf(view).stream()
            .anyMatch(written -> written.stableId() == component.stableId());
  }

  private static LookupView.Engine engine(String find) {
    return new LookupView.Engine(
        ofLocator("beginLoop", MemorySegment[].class),
        ofLocator("starts", long[].class),
        ofLocator(find, long.class, long.class),
        ofLocator("findAll", void.class, long[].class, int.class, long[].class),
        ofLocator("buffer", long[].class, int.class, int.class),
        ofLocator("touch", void.class, int.class),
        ofLocator("endLoop", void.class),
        ofLocator("show", void.class, long.class),
        ofLocator("shown", long.class),
        ofLocator("words", int[].class),
        ofLocator("findOnLanes", void.class, long[].class, int.class, long[].class));
  }

  private static MethodHandle locator(Class<?> type, ComponentDescriptor<?> descriptor) {
    try {
      return MethodHandles.privateLookupIn(type, descriptor.lookup())
          .findGetter(type, "locator", Locator.class)
          .asType(methodType(Object.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static MethodHandle ofLocator(String name, Class<?> result, Class<?>... parameters) {
    try {
      MethodHandle handle =
          MethodHandles.lookup()
              .findVirtual(StoreLocator.class, name, methodType(result, parameters));
      return handle.asType(handle.type().changeParameterType(0, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
