package dev.gatun.internal.schedule.kernel;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.value.ViewType;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.RowView;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.Cursor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out which accessor of one system's generated views means which column. */
final class Views {
  /** Two views of one component share their handles. */
  private final Map<ComponentType<?>, Map<String, Leaf>> leaves = new HashMap<>();

  private final String end;

  /** Takes the name of an edge's end, or an empty string for the row itself. */
  Views(String end) {
    this.end = end;
  }

  /** Describes a view whose components are all in tables. */
  RowView describe(Class<?> type, ViewPath view) throws ReflectiveOperationException {
    ViewType shown = ViewType.of(type);
    if (shown.isArchetype()) {
      return archetype(type, ArchetypeType.of(shown.shown()), view);
    }
    ComponentType<?> component = shown.component();
    Map<String, Leaf> known = leaves.get(component);
    if (known == null) {
      ComponentDescriptor<?> descriptor = requireNonNull(component.descriptor());
      known =
          descriptor.accessors().isEmpty()
              ? Map.of()
              : leaves(
                  component,
                  descriptor,
                  view.to(descriptor.lookup().findVarHandle(type, "cursor", Cursor.class)));
      leaves.put(component, known);
    }
    return new RowView(type, known, Map.of(), false);
  }

  private RowView archetype(Class<?> type, ArchetypeType<?> archetype, ViewPath view)
      throws ReflectiveOperationException {
    Lookup lookup = archetype.descriptor().lookup();
    Map<String, RowView> parts = new HashMap<>();
    for (RecordComponent member : archetype.valueClass().getRecordComponents()) {
      Method accessor = type.getMethod(member.getName());
      if (ViewType.find(accessor.getReturnType()) != null) {
        ViewPath part =
            view.to(
                MethodHandles.privateLookupIn(type, lookup)
                    .findVarHandle(type, member.getName(), accessor.getReturnType()));
        parts.put(member.getName(), describe(accessor.getReturnType(), part));
      }
    }
    Map<String, Leaf> entity =
        parts.containsKey("entity") ? Map.of() : Map.of("entity", new Leaf.Entity());
    return new RowView(type, entity, parts, false);
  }

  private Map<String, Leaf> leaves(
      ComponentType<?> component, ComponentDescriptor<?> descriptor, ViewPath cursor) {
    Layout layout = component.layout();
    boolean split = component.storage() == Storage.SPLIT;
    Leaf.Stamp stamp = null;
    if (component.isTracked()) {
      Column.Start offset = cursor.toColumn(split ? layout.fields().size() : 1, 0);
      Column.Id id = new Column.Id(end, component.name(), "(stamp)", 0);
      stamp = new Leaf.Stamp(new Column(id, long.class, Long.BYTES, offset), Handles.stamp());
    }
    Map<String, Leaf> leaves = new HashMap<>();
    List<String> accessors = descriptor.accessors();
    for (int index = 0; index < accessors.size(); index++) {
      Field field = layout.fields().get(index);
      if (accessors.get(index).isEmpty() || field.byteSize() > Column.MAX_LANE_STRIDE) {
        continue;
      }
      int stride = split ? field.byteSize() : layout.byteSize();
      List<Column> elements = new ArrayList<>();
      for (int element = 0; element < field.length(); element++) {
        int withinCell = (split ? 0 : field.offset()) + element * field.type().byteSize();
        Column.Start offset = cursor.toColumn(split ? index : 0, withinCell);
        Column.Id id = new Column.Id(end, component.name(), field.name(), element);
        Column.Id struct = new Column.Id(end, component.name(), split ? field.name() : "", 0);
        Column.Place place = new Column.Place(struct, withinCell);
        elements.add(new Column(id, carrier(field.type()), stride, offset, place));
      }
      leaves.put(accessors.get(index), new Leaf.Field(elements, field.length() > 1, stamp));
    }
    return leaves;
  }

  static Class<?> carrier(FieldType type) {
    return switch (type) {
      case BOOLEAN, BYTE, UNSIGNED_BYTE, STRING -> byte.class;
      case SHORT -> short.class;
      case CHAR -> char.class;
      case INT, UNSIGNED_INT, ENUM -> int.class;
      case LONG, UNSIGNED_LONG, ENTITY -> long.class;
      case FLOAT -> float.class;
      case DOUBLE -> double.class;
    };
  }
}
