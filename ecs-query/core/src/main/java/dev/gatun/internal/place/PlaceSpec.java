package dev.gatun.internal.place;

import dev.gatun.component.ComponentType;
import dev.gatun.error.SpaceError;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.space.Space;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** All of a component's places that is state. Where its entities are follows from their values. */
record PlaceSpec(ComponentType<?> type, Space space, int capacity) {
  private static final String CELL = "cell";
  private static final String GROUP = "group";

  /** Returns whether entities with this component can have places. */
  static boolean suits(ComponentType<?> type) {
    return type.storage().isInTables()
        && !type.isEvent()
        && indexOf(type.layout(), CELL, FieldType.INT) >= 0;
  }

  PlaceSpec checked() {
    if (!suits(type)) {
      throw SpaceError.UNSUITED_COMPONENT.exception(
          "%s cannot hold a place. Give it a field \"int cell\", and split or packed storage."
              .formatted(type));
    }
    if (capacity < 1) {
      throw SpaceError.BAD_SPACE.exception(
          "The cells of %s have the capacity %s. Give at least 1.".formatted(type, capacity));
    }
    return this;
  }

  int cellField() {
    return indexOf(type.layout(), CELL, FieldType.INT);
  }

  /** Returns a negative number if there are no groups. */
  int groupField() {
    return indexOf(type.layout(), GROUP, FieldType.ENUM);
  }

  int groups() {
    return groupField() < 0 ? 0 : type.layout().field(GROUP).constants().size();
  }

  @Nullable Class<?> groupClass() {
    Class<?> record = type.valueClass();
    if (groupField() >= 0 && record.isRecord()) {
      for (RecordComponent member : record.getRecordComponents()) {
        if (member.getName().equals(GROUP)) {
          return member.getType();
        }
      }
    }
    return null;
  }

  private static int indexOf(Layout layout, String name, FieldType type) {
    Field field = layout.has(name) ? layout.field(name) : null;
    return field != null && field.type() == type && field.length() == 1 ? layout.indexOf(name) : -1;
  }
}
