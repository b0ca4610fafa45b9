package dev.gatun.spi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * What the generated code of all components has in common. A {@code field} parameter is the name
 * for messages, such as {@code Health.label}.
 */
public final class Fields {
  private Fields() {}

  /**
   * Returns the handle of one element of the leaf at a dotted path. Its coordinates are a segment
   * and the element's own offset, so that it serves columns and structs alike.
   */
  public static VarHandle handle(MemoryLayout struct, String path) {
    MemoryLayout layout = struct;
    for (String name : path.split("\\.", -1)) {
      layout = layout.select(PathElement.groupElement(name));
      if (layout instanceof SequenceLayout array) {
        layout = array.elementLayout();
      }
    }
    return ((ValueLayout) layout).varHandle();
  }

  /** Returns the constant with a stored ordinal, or throws if native code stored a bad one. */
  public static <E> E constant(E[] constants, int ordinal, String field) {
    if (ordinal < 0 || ordinal >= constants.length) {
      throw ComponentError.BAD_VALUE.exception(
          "%s holds the ordinal %s, which no constant has. Store one from 0 to %s."
              .formatted(field, ordinal, constants.length - 1));
    }
    return constants[ordinal];
  }

  /** Returns the ordinal to store, or throws for null. */
  @SuppressWarnings("EnumOrdinal") // The layout lists the constants, so saves can map them.
  public static int ordinal(Enum<?> value, String field) {
    checkPresent(value, field);
    return value.ordinal();
  }

  /** Throws for null. */
  public static void checkPresent(@Nullable Object value, String field) {
    if (value == null) {
      throw ComponentError.BAD_VALUE.exception(
          "%s is null, which cannot be stored. Give it a value.".formatted(field));
    }
  }

  /** Throws unless an array has its declared length. */
  public static void checkLength(int actual, int declared, String field) {
    if (actual != declared) {
      throw ComponentError.BAD_VALUE.exception(
          "%s has %s elements, but its @Length is %s. Give it exactly that many."
              .formatted(field, actual, declared));
    }
  }

  /** Throws unless {@link #readText} would give back the same text. */
  public static void checkText(String text, int capacity, String field) {
    checkPresent(text, field);
    long bytes = 0;
    for (int i = 0; i < text.length() && bytes <= capacity; ) {
      int codePoint = text.codePointAt(i);
      if (codePoint == 0 || Character.getType(codePoint) == Character.SURROGATE) {
        throw ComponentError.BAD_VALUE.exception(
            "%s has %s at index %s, which cannot be stored. Remove it."
                .formatted(field, codePoint == 0 ? "a NUL" : "half of a surrogate pair", i));
      }
      bytes += utf8Length(codePoint);
      i += Character.charCount(codePoint);
    }
    if (bytes > capacity) {
      throw ComponentError.BAD_VALUE.exception(
          ("%s holds %s bytes of UTF-8, and this text of %s characters needs more."
                  + " Shorten it, or raise the @Capacity.")
              .formatted(field, capacity, text.length()));
    }
  }

  /** Returns stored text. Bytes that are not UTF-8 become replacement characters. */
  public static String readText(MemorySegment memory, long offset, int capacity) {
    int length = 0;
    while (length < capacity && memory.get(JAVA_BYTE, offset + length) != 0) {
      length++;
    }
    byte[] bytes = new byte[length];
    MemorySegment.copy(memory, JAVA_BYTE, offset, bytes, 0, length);
    return new String(bytes, UTF_8);
  }

  /** Stores checked text and zeroes the rest of the field, without allocating. */
  public static void writeText(MemorySegment memory, long offset, int capacity, String text) {
    long at = offset;
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      int following = utf8Length(codePoint) - 1;
      int lead = following == 0 ? 0 : 0xFF80 >> following;
      memory.set(JAVA_BYTE, at++, (byte) (lead | (codePoint >> (6 * following))));
      for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        memory.set(JAVA_BYTE, at++, (byte) (0x80 | ((codePoint >> shift) & 0x3F)));
      }
      i += Character.charCount(codePoint);
    }
    while (at < offset + capacity) {
      memory.set(JAVA_BYTE, at++, (byte) 0);
    }
  }

  /** Returns the error for a kind of view that a type's storage rules out. */
  public static GatunException noView(Class<?> type, ViewKind kind) {
    return ComponentError.WRONG_STORAGE.exception(
        ("%s has no %s view: a tag has nothing to write, an event has no entity, and only split"
                + " and packed components have columns. Use %sRef.")
            .formatted(type.getName(), kind, type.getSimpleName()));
  }

  private static int utf8Length(int codePoint) {
    return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
  }
}
