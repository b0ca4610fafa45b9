package dev.gatun.embed.internal.type;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.EntityId;
import dev.gatun.component.Struct;
import dev.gatun.error.ComponentError;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Limits;
import dev.gatun.spi.Descriptor;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Shows a Java record resource as a C struct. Its fields may be primitives, enums and such records.
 */
final class RecordStruct {

  private final Class<?> type;
  private final MethodHandles.Lookup lookup;

  RecordStruct(Class<?> type) {
    this.type = type;
    Descriptor descriptor = DescriptorLoader.find(type, Descriptor.class);
    this.lookup = descriptor == null ? MethodHandles.publicLookup() : descriptor.lookup();
  }

  Class<?> type() {
    return type;
  }

  Layout layout() {
    return layoutOf(type, 0);
  }

  void write(Object record, Struct struct) {
    write(record, struct, "");
  }

  Object read(Struct struct) {
    return read(type, struct, "");
  }

  private Layout layoutOf(Class<?> record, int depth) {
    if (!record.isRecord() || depth > Limits.NESTING) {
      throw ComponentError.WRONG_STORAGE.exception(
          "The resource %s has no C layout, because of %s. Make it a record of primitives, enums and records."
              .formatted(type.getName(), record.getSimpleName()));
    }
    Layout.Builder layout = Layout.builder();
    for (RecordComponent field : record.getRecordComponents()) {
      if (field.getType().isPrimitive()) {
        FieldType primitive = FieldType.valueOf(field.getType().getName().toUpperCase(Locale.ROOT));
        layout.add(
            field.getName(),
            field.isAnnotationPresent(EntityId.class) ? FieldType.ENTITY : primitive);
      } else if (field.getType().isEnum()) {
        layout.enumeration(field.getName(), constantsOf(field.getType()).map(Enum::name).toList());
      } else {
        layout.nested(field.getName(), layoutOf(field.getType(), depth + 1));
      }
    }
    return layout.build();
  }

  private void write(Object record, Struct struct, String prefix) {
    for (RecordComponent field : record.getClass().getRecordComponents()) {
      Object value = invoke(() -> lookup.unreflect(field.getAccessor()), List.of(record));
      if (value instanceof Record) {
        write(value, struct, prefix + field.getName() + ".");
      } else {
        struct.set(prefix + field.getName(), value);
      }
    }
  }

  private Object read(Class<?> record, Struct struct, String prefix) {
    List<Class<?>> types = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    for (RecordComponent field : record.getRecordComponents()) {
      Class<?> fieldType = field.getType();
      String name = prefix + field.getName();
      types.add(fieldType);
      if (fieldType.isRecord()) {
        values.add(read(fieldType, struct, name + "."));
      } else if (fieldType.isEnum()) {
        values.add(
            constantsOf(fieldType)
                .filter(constant -> constant.name().equals(struct.get(name)))
                .findAny()
                .orElseThrow());
      } else {
        values.add(struct.get(name));
      }
    }
    // Integers come as longs that fit, so the casts lose nothing.
    List<Class<?>> given = values.stream().<Class<?>>map(Object::getClass).toList();
    return invoke(
        () ->
            MethodHandles.explicitCastArguments(
                lookup.findConstructor(record, MethodType.methodType(void.class, types)),
                MethodType.methodType(Object.class, given)),
        values);
  }

  private Object invoke(Callable<MethodHandle> member, List<Object> arguments) {
    try {
      return requireNonNull(member.call().invokeWithArguments(arguments), "A field is null");
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw ComponentError.BAD_VALUE.exception(
          "The resource %s cannot pass between Java and C: %s. Check the value."
              .formatted(type.getName(), e),
          e);
    }
  }

  private static Stream<Enum<?>> constantsOf(Class<?> enumType) {
    return Stream.of(enumType.getEnumConstants()).<Enum<?>>map(constant -> (Enum<?>) constant);
  }
}
