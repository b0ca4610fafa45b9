package dev.gatun.embed.internal.type;

import dev.gatun.component.ComponentType;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.ctext.StructWriter;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Limits;
import dev.gatun.memory.Storage;
import java.util.ArrayList;
import java.util.List;

/**
 * A type's {@code gatun_component_info}, and the constants and structs of gatun.h that describe
 * types.
 */
public final class ComponentInfo {
  static final int SPLIT = 1;
  static final int SPARSE = 2;
  static final int TRACKED = 4;
  static final int EVENT = 8;

  private static final int RESOURCE = 16;
  private static final int INFO_BYTES = 56;
  private static final int FIELD_BYTES = 32;

  /** By their number in gatun.h, less one. */
  private static final List<FieldType> FIELD_TYPES =
      List.of(
          FieldType.BOOLEAN,
          FieldType.BYTE,
          FieldType.SHORT,
          FieldType.INT,
          FieldType.LONG,
          FieldType.UNSIGNED_BYTE,
          FieldType.CHAR,
          FieldType.UNSIGNED_INT,
          FieldType.UNSIGNED_LONG,
          FieldType.FLOAT,
          FieldType.DOUBLE,
          FieldType.ENTITY,
          FieldType.ENUM,
          FieldType.STRING);

  private final List<CBuffer> buffers = new ArrayList<>();
  private final long address;
  private final long[] memberNames;

  ComponentInfo(ComponentType<?> type, boolean isResource) {
    Layout layout = type.layout();
    List<Field> fields = layout.fields();
    memberNames =
        StructWriter.paths(layout).stream().mapToLong(path -> newBuffer().put(path)).toArray();
    address = newBuffer().reserve(INFO_BYTES + (long) fields.size() * FIELD_BYTES);
    Pointers.setLong(address, newBuffer().put(type.name()));
    Pointers.setLong(address + 8, newBuffer().put(StructWriter.declaration(layout)));
    Pointers.setLong(address + 16, address + INFO_BYTES);
    Pointers.setLong(address + 24, type.stableId());
    Pointers.setInt(address + 32, isResource ? RESOURCE : flagsOf(type));
    Pointers.setInt(address + 36, layout.byteSize());
    Pointers.setInt(address + 40, layout.alignment());
    Pointers.setInt(address + 44, fields.size());
    Pointers.setInt(address + 48, columnCount(type));
    boolean split = type.storage() == Storage.SPLIT;
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      long at = address + INFO_BYTES + (long) i * FIELD_BYTES;
      Pointers.setLong(at, newBuffer().put(field.name()));
      Pointers.setInt(at + 8, FIELD_TYPES.indexOf(field.type()) + 1);
      Pointers.setInt(at + 12, field.length());
      Pointers.setInt(at + 16, field.offset());
      Pointers.setInt(at + 20, split ? i : 0);
      Pointers.setInt(at + 24, split ? 0 : field.offset());
      Pointers.setInt(at + 28, split ? field.byteSize() : layout.byteSize());
    }
  }

  /** Returns how many columns hold the values. */
  public static int columnCount(ComponentType<?> type) {
    int fields = type.layout().fields().size();
    return type.storage() == Storage.SPLIT ? fields : Math.min(1, fields);
  }

  /** Reads an array of {@code gatun_field}. */
  public static List<Field> readFields(long array, long count) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < Pointers.count(array, count, Limits.COMPONENT_FIELDS, "fields"); i++) {
      long at = array + (long) i * FIELD_BYTES;
      String name = Pointers.text(Pointers.getLong(at), "fields[%s].name".formatted(i));
      int type = Pointers.getInt(at + 8) - 1;
      if (type < 0 || type >= FIELD_TYPES.size() || FIELD_TYPES.get(type) == FieldType.ENUM) {
        throw EmbedError.BAD_CONSTANT.exception(
            "Field %s has the type %s. Use one such as GATUN_FLOAT, and GATUN_INT32 for an enum."
                .formatted(name, type + 1));
      }
      fields.add(
          new Field(
              name,
              FIELD_TYPES.get(type),
              Pointers.getInt(at + 12),
              Pointers.getInt(at + 16),
              List.of()));
    }
    return fields;
  }

  static int flagsOf(ComponentType<?> type) {
    int storage =
        type.storage() == Storage.SPLIT ? SPLIT : type.storage() == Storage.SPARSE ? SPARSE : 0;
    return storage | (type.isTracked() ? TRACKED : 0) | (type.isEvent() ? EVENT : 0);
  }

  public long address() {
    return address;
  }

  /** Returns the text that reaches a field in the declared struct. */
  public long memberName(int field) {
    if (field < 0 || field >= memberNames.length) {
      throw EmbedError.BAD_CONSTANT.exception(
          "There is no field %s in a type with %s. Count from 0 to field_count - 1."
              .formatted(Integer.toUnsignedString(field), memberNames.length));
    }
    return memberNames[field];
  }

  private CBuffer newBuffer() {
    buffers.add(new CBuffer());
    return buffers.getLast();
  }
}
