package dev.gatun.memory;

import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.memory.bits.Hashes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The leaf fields of a component, placed as a C compiler would place them. Immutable.
 *
 * {@snippet :
 * Layout health = Layout.builder().add("points", FieldType.INT).string("label", 16).build();
 * }
 */
public final class Layout {
  /** The layout of a tag. */
  public static final Layout EMPTY = builder().build();

  private final int byteSize;
  private final int alignment;
  private final List<Field> fields;
  private final Map<String, Integer> indexByName = new HashMap<>();

  private Layout(int byteSize, int alignment, List<Field> fields) {
    this.byteSize = byteSize;
    this.alignment = alignment;
    this.fields = List.copyOf(fields);
    for (Field field : this.fields) {
      if (indexByName.putIfAbsent(field.name(), indexByName.size()) != null) {
        throw MemoryError.BAD_LAYOUT.exception(
            "Two fields are named %s. Rename one.".formatted(field.name()));
      }
    }
  }

  /** Returns a builder that places each field after the one before. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns the layout of a struct that was laid out elsewhere.
   *
   * @throws GatunException if fields overlap, pass the end, or need more alignment than is given
   */
  public static Layout of(int byteSize, int alignment, List<Field> fields) {
    checkSize("The component", byteSize);
    checkFieldCount(fields.size());
    if (Integer.bitCount(alignment) != 1
        || alignment < 0
        || alignment > 64
        || byteSize < 0
        || byteSize % alignment != 0) {
      throw MemoryError.BAD_LAYOUT.exception(
          "Size %s and alignment %s do not fit. Use a power of two up to 64 that divides the size."
              .formatted(byteSize, alignment));
    }
    int end = 0;
    for (Field field : fields.stream().sorted(Comparator.comparingInt(Field::offset)).toList()) {
      if (field.offset() < end) {
        throw MemoryError.BAD_LAYOUT.exception(
            "Field %s starts at byte %s, inside another that ends at %s. Move it."
                .formatted(field.name(), field.offset(), end));
      }
      end = field.offset() + field.byteSize();
      if (end > byteSize || field.type().byteSize() > alignment) {
        throw MemoryError.BAD_LAYOUT.exception(
            "Field %s ends at byte %s and needs alignment %s. Raise the struct's size (%s) or alignment (%s)."
                .formatted(field.name(), end, field.type().byteSize(), byteSize, alignment));
      }
    }
    return new Layout(byteSize, alignment, fields);
  }

  /** Returns the size of the C struct, padding included. */
  public int byteSize() {
    return byteSize;
  }

  /** Returns the alignment of the C struct. */
  public int alignment() {
    return alignment;
  }

  /** Returns the leaf fields in the order of their declaration. */
  public List<Field> fields() {
    return fields;
  }

  /** Returns whether a leaf field has this name. */
  public boolean has(String name) {
    return indexByName.containsKey(name);
  }

  /**
   * Returns the place of a field in {@link #fields()}.
   *
   * @throws GatunException if there is no such field
   */
  public int indexOf(String name) {
    Integer index = indexByName.get(name);
    if (index == null) {
      throw MemoryError.UNKNOWN_FIELD.exception(
          "There is no field %s. Use one of %s."
              .formatted(name, fields.stream().map(Field::name).toList()));
    }
    return index;
  }

  /** Returns the field with this name, or throws as {@link #indexOf} does. */
  public Field field(String name) {
    return fields.get(indexOf(name));
  }

  /** Returns a number that is the same in every program for equal layouts. */
  public long fingerprint() {
    long hash = Hashes.mix(Hashes.mix(0, byteSize), alignment);
    for (Field field : fields) {
      hash = Hashes.mix(Hashes.mix(hash, field.name()), field.type().name());
      hash = Hashes.mix(Hashes.mix(hash, field.length()), field.offset());
      for (String constant : field.constants()) {
        hash = Hashes.mix(hash, constant);
      }
    }
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Layout that
        && byteSize == that.byteSize
        && alignment == that.alignment
        && fields.equals(that.fields);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(fingerprint());
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Field field : fields) {
      String length = field.length() == 1 ? "" : "[" + field.length() + "]";
      text.add(field.type().name().toLowerCase(Locale.ROOT) + " " + field.name() + length);
    }
    return text.toString();
  }

  static void checkSize(String what, long bytes) {
    if (bytes > Limits.COMPONENT_BYTES) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "%s ends at byte %s, past the limit of %s. Split it, or use a heap component."
              .formatted(what, bytes, Limits.COMPONENT_BYTES));
    }
  }

  private static void checkFieldCount(long count) {
    if (count > Limits.COMPONENT_FIELDS) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "The component has %s leaf fields, past the limit of %s. Use arrays of numbers, or split it."
              .formatted(count, Limits.COMPONENT_FIELDS));
    }
  }

  /** Adds fields in order. Each method throws at once if a limit is passed. */
  public static final class Builder {
    private final List<Field> fields = new ArrayList<>();
    private int end;
    private int alignment = 1;

    private Builder() {}

    /** Adds a scalar. */
    public Builder add(String name, FieldType type) {
      return array(name, type, 1);
    }

    /** Adds an array of scalars, which is one leaf field. */
    public Builder array(String name, FieldType type, int length) {
      return leaf(name, type, length, List.of());
    }

    /** Adds text of at most {@code capacity} bytes of UTF-8. */
    public Builder string(String name, int capacity) {
      return array(name, FieldType.STRING, capacity);
    }

    /** Adds an enum with the given constants. */
    public Builder enumeration(String name, List<String> constants) {
      return enumArray(name, constants, 1);
    }

    /** Adds an array of enums with the given constants. */
    public Builder enumArray(String name, List<String> constants, int length) {
      return leaf(name, FieldType.ENUM, length, constants);
    }

    /** Adds a struct, whose leaves are then named {@code name.leaf}. */
    public Builder nested(String name, Layout struct) {
      checkFieldCount((long) fields.size() + struct.fields.size());
      int start = alignUp(end, struct.alignment);
      for (Field leaf : struct.fields) {
        String path = name + "." + leaf.name();
        fields.add(
            new Field(path, leaf.type(), leaf.length(), start + leaf.offset(), leaf.constants()));
      }
      end = start + struct.byteSize;
      alignment = Math.max(alignment, struct.alignment);
      return this;
    }

    /** Adds an array of structs, whose leaves are then named {@code name[i].leaf}. */
    public Builder nestedArray(String name, Layout struct, int length) {
      if (length < 1 || struct.fields.isEmpty()) {
        throw MemoryError.BAD_LAYOUT.exception(
            "Array %s has %s elements of %s fields. Give it at least one of each."
                .formatted(name, length, struct.fields.size()));
      }
      checkFieldCount(fields.size() + (long) length * struct.fields.size());
      for (int i = 0; i < length; i++) {
        nested(name + "[" + i + "]", struct);
      }
      return this;
    }

    /** Returns the layout. */
    public Layout build() {
      return of(alignUp(end, alignment), alignment, fields);
    }

    private Builder leaf(String name, FieldType type, int length, List<String> constants) {
      checkFieldCount(fields.size() + 1L);
      Field field = new Field(name, type, length, alignUp(end, type.byteSize()), constants);
      fields.add(field);
      end = field.offset() + field.byteSize();
      alignment = Math.max(alignment, type.byteSize());
      return this;
    }

    private static int alignUp(int offset, int alignment) {
      return (offset + alignment - 1) & -alignment;
    }
  }
}
