package dev.gatun.embed.internal.type;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.error.ComponentError;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * A component, event or Java resource with its number in C. Moves its values to and from structs.
 */
public final class CType {
  private final int id;
  private final ComponentType<?> type;
  private final @Nullable StoredType stored;
  private final @Nullable RecordStruct resource;
  private final ComponentInfo info;

  CType(
      int id, ComponentType<?> type, @Nullable StoredType stored, @Nullable RecordStruct resource) {
    this.id = id;
    this.type = type;
    this.stored = stored;
    this.resource = resource;
    this.info = new ComponentInfo(type, resource != null);
  }

  public int id() {
    return id;
  }

  public ComponentType<?> type() {
    return type;
  }

  public ComponentInfo info() {
    return info;
  }

  /** Returns the type if it is a component, or throws. */
  public ComponentType<?> component() {
    return stored().type();
  }

  public StoredType stored() {
    if (stored == null) {
      throw ComponentError.NOT_REGISTERED.exception(
          "%s is %s, and the call takes a component. Use the calls for those."
              .formatted(type, type.isEvent() ? "an event" : "a resource"));
    }
    return stored;
  }

  /** Returns the class of a Java resource, or null. */
  public @Nullable Class<?> resourceClass() {
    return resource == null ? null : resource.type();
  }

  public int size() {
    return type.layout().byteSize();
  }

  /**
   * Checks a buffer for one struct. A tag takes any, as C and C++ disagree on an empty struct's
   * size.
   */
  public void checkBuffer(long data, long size) {
    if (size() > 0 && size != size()) {
      throw EmbedError.WRONG_SIZE.exception(
          "%s has %s bytes, and the call gives %s. Use a struct with the fields %s."
              .formatted(type, size(), Long.toUnsignedString(size), type.layout()));
    } else if (size() > 0) {
      Pointers.required(data, "data");
    }
  }

  /**
   * Returns what a world's calls take: a struct, or the type where no data stands for the default.
   */
  public Object valueOrDefault(long data, long size) {
    return data == 0 && size == 0 ? component() : read(data, size);
  }

  /**
   * Copies a struct in. Whatever C left in padding and after text would make equal values differ.
   */
  public Struct read(long data, long size) {
    checkBuffer(data, size);
    Struct struct = type.newStruct();
    MemorySegment bytes = struct.memory();
    for (Field field : type.layout().fields()) {
      MemorySegment.copy(
          Pointers.all(), data + field.offset(), bytes, field.offset(), field.byteSize());
      normalize(field, bytes);
    }
    return struct;
  }

  /** Copies a record or struct out. */
  public void write(Object value, long data) {
    if (resource != null) {
      Struct struct = type.newStruct();
      resource.write(value, struct);
      value = struct;
    }
    new StructCursor().write(type, value, Pointers.all(), data);
  }

  /** Copies a struct in as the record of a Java resource. */
  public Object readResource(long data, long size) {
    return requireNonNull(resource).read(read(data, size));
  }

  private void normalize(Field field, MemorySegment bytes) {
    boolean ended = false;
    for (int i = 0; field.type().byteSize() == 1 && i < field.length(); i++) {
      byte value = bytes.get(ValueLayout.JAVA_BYTE, (long) field.offset() + i);
      ended |= field.type() == FieldType.STRING && value == 0;
      if (ended || (field.type() == FieldType.BOOLEAN && value != 0)) {
        bytes.set(ValueLayout.JAVA_BYTE, (long) field.offset() + i, (byte) (ended ? 0 : 1));
      }
    }
    for (int i = 0; field.type() == FieldType.ENUM && i < field.length(); i++) {
      int ordinal =
          bytes.get(ValueLayout.JAVA_INT_UNALIGNED, field.offset() + (long) i * Integer.BYTES);
      if (ordinal < 0 || ordinal >= field.constants().size()) {
        throw ComponentError.BAD_VALUE.exception(
            "%s.%s cannot hold %s. Give the index of one of %s."
                .formatted(type, field.name(), ordinal, field.constants()));
      }
    }
  }

  @Override
  public String toString() {
    return type.toString();
  }
}
