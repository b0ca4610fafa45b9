package dev.gatun.component;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts one field of a {@link Struct} to and from objects. */
final class StructField {
  private final ComponentType<?> owner;
  private final Field field;
  private final ByteBuffer bytes;

  StructField(ComponentType<?> owner, Field field, byte[] struct) {
    this.owner = owner;
    this.field = field;
    this.bytes =
        ByteBuffer.wrap(struct)
            .slice(field.offset(), field.byteSize())
            .order(ByteOrder.nativeOrder());
  }

  Object read() {
    if (field.type() == FieldType.STRING) {
      int length = 0;
      while (length < field.length() && bytes.get(length) != 0) {
        length++;
      }
      return StandardCharsets.UTF_8.decode(bytes.slice(0, length)).toString();
    }
    return field.length() == 1
        ? element(0)
        : IntStream.range(0, field.length()).mapToObj(this::element).toList();
  }

  <V> V readAs(Class<V> wanted) {
    Object value = read();
    if (!wanted.isInstance(value)) {
      throw ComponentError.BAD_VALUE.exception(
          "%s.%s holds %s, which is no %s. Use another getter."
              .formatted(owner, field.name(), value, wanted.getSimpleName()));
    }
    return wanted.cast(value);
  }

  String format() {
    Object value = read();
    if (field.type() == FieldType.ENTITY && value instanceof Long entity) {
      return Entities.format(entity);
    }
    return field.type() == FieldType.STRING ? "\"" + value + "\"" : value.toString();
  }

  void write(Object value) {
    ByteBuffer encoded = ByteBuffer.allocate(field.byteSize()).order(ByteOrder.nativeOrder());
    if (field.type() == FieldType.STRING) {
      encoded.put(utf8(value));
    } else {
      List<?> elements = elementsOf(value);
      if (elements.size() != field.length()) {
        throw refused(elements.size() + " elements", "Give " + field.length());
      }
      elements.forEach(element -> put(encoded, element));
    }
    bytes.put(0, encoded.array());
  }

  private Object element(int index) {
    int at = index * field.type().byteSize();
    return switch (field.type()) {
      case BOOLEAN -> Boolean.valueOf(bytes.get(at) != 0);
      case BYTE, STRING -> Long.valueOf(bytes.get(at));
      case UNSIGNED_BYTE -> Long.valueOf(Byte.toUnsignedLong(bytes.get(at)));
      case SHORT -> Long.valueOf(bytes.getShort(at));
      case CHAR -> Long.valueOf(bytes.getChar(at));
      case INT -> Long.valueOf(bytes.getInt(at));
      case UNSIGNED_INT -> Long.valueOf(Integer.toUnsignedLong(bytes.getInt(at)));
      case LONG, UNSIGNED_LONG, ENTITY -> Long.valueOf(bytes.getLong(at));
      case FLOAT -> Float.valueOf(bytes.getFloat(at));
      case DOUBLE -> Double.valueOf(bytes.getDouble(at));
      case ENUM -> {
        int ordinal = bytes.getInt(at);
        boolean known = ordinal >= 0 && ordinal < field.constants().size();
        yield known ? field.constants().get(ordinal) : "#" + ordinal;
      }
    };
  }

  private void put(ByteBuffer into, @Nullable Object value) {
    switch (field.type()) {
      case BOOLEAN -> into.put((byte) (as(Boolean.class, value) ? 1 : 0));
      case BYTE, STRING -> into.put((byte) integer(value, Byte.MIN_VALUE, Byte.MAX_VALUE));
      case UNSIGNED_BYTE -> into.put((byte) integer(value, 0, 0xFF));
      case SHORT -> into.putShort((short) integer(value, Short.MIN_VALUE, Short.MAX_VALUE));
      case CHAR ->
          into.putChar(value instanceof Character c ? c : (char) integer(value, 0, 0xFFFF));
      case INT -> into.putInt((int) integer(value, Integer.MIN_VALUE, Integer.MAX_VALUE));
      case UNSIGNED_INT -> into.putInt((int) integer(value, 0, 0xFFFF_FFFFL));
      case LONG, UNSIGNED_LONG, ENTITY ->
          into.putLong(integer(value, Long.MIN_VALUE, Long.MAX_VALUE));
      case FLOAT -> into.putFloat(as(Number.class, value).floatValue());
      case DOUBLE -> into.putDouble(as(Number.class, value).doubleValue());
      case ENUM -> into.putInt(ordinal(value));
    }
  }

  private long integer(@Nullable Object value, long least, long most) {
    try {
      BigInteger exact = new BigDecimal(as(Number.class, value).toString()).toBigIntegerExact();
      long result = exact.longValueExact();
      if (result >= least && result <= most) {
        return result;
      }
    } catch (ArithmeticException | NumberFormatException notWhole) {
      // Refused below, like a number out of range.
    }
    throw refused(value, "Give a whole number from %s to %s".formatted(least, most));
  }

  private int ordinal(@Nullable Object value) {
    String name = value instanceof Enum<?> constant ? constant.name() : as(String.class, value);
    int ordinal = field.constants().indexOf(name);
    if (ordinal < 0) {
      throw refused(value, "Give one of " + field.constants());
    }
    return ordinal;
  }

  private byte[] utf8(Object value) {
    String text = as(String.class, value);
    if (text.indexOf(0) >= 0 || !StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw refused("text with a NUL or half of a surrogate pair", "Remove it");
    }
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    if (encoded.length > field.length()) {
      throw refused(encoded.length + " bytes of text", "Give at most " + field.length());
    }
    return encoded;
  }

  private static List<?> elementsOf(Object value) {
    if (value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList();
    }
    return value instanceof List<?> list ? list : List.of(value);
  }

  private <V> V as(Class<V> wanted, @Nullable Object value) {
    if (!wanted.isInstance(value)) {
      throw refused(value, "Give a " + wanted.getSimpleName());
    }
    return requireNonNull(wanted.cast(value));
  }

  private GatunException refused(@Nullable Object value, String remedy) {
    return ComponentError.BAD_VALUE.exception(
        "%s.%s cannot hold %s. %s.".formatted(owner, field.name(), value, remedy));
  }
}
