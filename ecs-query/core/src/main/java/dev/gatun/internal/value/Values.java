package dev.gatun.internal.value;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.error.ComponentError;
import dev.gatun.memory.Field;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.spi.ComponentDescriptor;
import java.lang.foreign.MemorySegment;

/** Reads and writes a value at a cursor. A value is a record or a {@link Struct}. */
public final class Values {
  private Values() {}

  /** Returns the component of a value, or the one that a class or type stands for. */
  public static ComponentType<?> typeOf(Object value) {
    return switch (value) {
      case Struct struct -> struct.type();
      case ComponentType<?> type -> type;
      case Class<?> type -> ComponentType.of(type);
      default -> ComponentType.of(annotatedAncestor(value.getClass()));
    };
  }

  /** Returns whether the value only names a component, and so stands for its default. */
  public static boolean standsForDefault(Object value) {
    return value instanceof Class || value instanceof ComponentType;
  }

  /** Throws for a class or type, where a call replaces a value. */
  public static void checkIsValue(Object value) {
    if (standsForDefault(value)) {
      throw ComponentError.BAD_VALUE.exception(
          "%s only names a component, and this call replaces its value. Pass a value."
              .formatted(value));
    }
  }

  /** Throws if the value could not be written whole. */
  public static <T> void check(ComponentType<T> type, Object value) {
    ComponentDescriptor<T> descriptor = type.descriptor();
    if (descriptor != null && !(value instanceof Struct || value instanceof PackedValues)) {
      descriptor.check(type.valueClass().cast(value));
    }
  }

  public static <T> void write(ComponentType<T> type, Object value, ComponentCursor cursor) {
    if (value instanceof Struct struct) {
      transfer(type, struct.memory(), 0, cursor, true);
    } else if (type.descriptor() == null && type.storage() == Storage.HEAP) {
      // A copy of what came from a save, and is unknown to this program.
      cursor.object(value);
    } else {
      requireNonNull(type.descriptor()).write(cursor, type.valueClass().cast(value));
    }
  }

  public static <T> T read(ComponentType<T> type, ComponentCursor cursor) {
    ComponentDescriptor<T> descriptor = type.descriptor();
    return descriptor != null
        ? descriptor.read(cursor)
        : type.valueClass().cast(readStruct(type, cursor));
  }

  public static Struct readStruct(ComponentType<?> type, ComponentCursor cursor) {
    Struct struct = type.newStruct();
    readInto(type, cursor, struct.memory(), 0);
    return struct;
  }

  /** Copies the value into a C struct. The padding of a split component is left as it was. */
  public static void readInto(
      ComponentType<?> type, ComponentCursor cursor, MemorySegment struct, long offset) {
    transfer(type, struct, offset, cursor, false);
  }

  private static void transfer(
      ComponentType<?> type,
      MemorySegment struct,
      long offset,
      ComponentCursor cursor,
      boolean toCursor) {
    Layout layout = type.layout();
    if (type.storage() == Storage.SPLIT) {
      for (int column = 0; column < layout.fields().size(); column++) {
        Field field = layout.fields().get(column);
        transferCell(struct, offset + field.offset(), cursor, column, field.byteSize(), toCursor);
      }
    } else if (layout.byteSize() > 0) {
      transferCell(struct, offset, cursor, 0, layout.byteSize(), toCursor);
    }
  }

  private static void transferCell(
      MemorySegment struct,
      long offset,
      ComponentCursor cursor,
      int column,
      int bytes,
      boolean toCursor) {
    if (toCursor) {
      MemorySegment.copy(struct, offset, cursor.memory(), cursor.offset(column, bytes), bytes);
    } else {
      MemorySegment.copy(cursor.memory(), cursor.offset(column, bytes), struct, offset, bytes);
    }
  }

  /** A heap component's value may be of a subclass. */
  private static Class<?> annotatedAncestor(Class<?> type) {
    for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
      if (ancestor.isAnnotationPresent(Component.class)) {
        return ancestor;
      }
      for (Class<?> implemented : ancestor.getInterfaces()) {
        if (implemented.isAnnotationPresent(Component.class)) {
          return implemented;
        }
      }
    }
    return type;
  }
}
