package dev.gatun.memory;

import dev.gatun.error.MemoryError;
import java.util.List;

/**
 * A leaf of a {@link Layout}.
 *
 * @param name the path from the component, such as {@code x}, {@code at.x} or {@code corners[2].x}
 * @param type what each element holds
 * @param length the number of elements: one for a scalar, the capacity in bytes for a string
 * @param offset where the field starts in the C struct
 * @param constants an enum's constants by ordinal; empty for other types
 */
public record Field(String name, FieldType type, int length, int offset, List<String> constants) {
  /** Checks the parts. */
  public Field {
    constants = List.copyOf(constants);
    if (name.isEmpty()) {
      throw MemoryError.BAD_LAYOUT.exception("A field has an empty name. Give it one.");
    }
    if (length < 1) {
      throw MemoryError.BAD_LAYOUT.exception(
          "Field %s has length %s. Give it at least one element.".formatted(name, length));
    }
    if (offset < 0 || offset % type.byteSize() != 0) {
      throw MemoryError.BAD_LAYOUT.exception(
          "Field %s starts at byte %s. Align it to %s.".formatted(name, offset, type.byteSize()));
    }
    if ((type == FieldType.ENUM) == constants.isEmpty()) {
      throw MemoryError.BAD_LAYOUT.exception(
          "Field %s is %s with %s constants. Give constants to enums, and only to them."
              .formatted(name, type, constants.size()));
    }
    Layout.checkSize("Field " + name, offset + (long) length * type.byteSize());
  }

  /** Returns the size of all elements together. */
  public int byteSize() {
    return length * type.byteSize();
  }
}
