package dev.gatun.embed.internal.raw;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.error.MemoryError;
import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Reads and writes at addresses that C passed, or that belong to a living {@link CBuffer}. */
public final class Pointers {
  public static final int BYTES = 8;

  // Safety: gatun.h makes the caller answer for each pointer but null, which callers check here.
  @SuppressWarnings("restricted")
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private Pointers() {}

  /** Returns all memory, in which an offset is an address. */
  public static MemorySegment all() {
    return ALL;
  }

  /** Returns the pointer, or throws an error that names the parameter. */
  public static long required(long pointer, String name) {
    if (pointer == 0) {
      throw EmbedError.NULL_ARGUMENT.exception(
          "The argument %s is NULL. Pass a valid pointer.".formatted(name));
    }
    return pointer;
  }

  /** Checks an array and its length. An empty one may be null. */
  public static int count(long array, long count, int most, String name) {
    if (count < 0 || count > most) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "The argument %s has %s elements, past the limit of %s. Check the count."
              .formatted(name, Long.toUnsignedString(count), most));
    }
    if (count > 0) {
      required(array, name);
    }
    return (int) count;
  }

  /** Checks the size that a growable struct starts with. */
  public static void checkStructSize(long struct, int least, String type) {
    if (Integer.compareUnsigned(getInt(struct), least) < 0) {
      throw EmbedError.WRONG_SIZE.exception(
          "The struct_size of a %s is %s. Set it to sizeof(%s)."
              .formatted(type, getInt(struct), type));
    }
  }

  public static String text(long pointer, String name) {
    return ALL.getString(required(pointer, name));
  }

  /** Reads texts up to a null one. A null array has none. */
  public static List<String> texts(long array) {
    List<String> texts = new ArrayList<>();
    for (long at = array; at != 0 && getLong(at) != 0; at += BYTES) {
      texts.add(ALL.getString(getLong(at)));
    }
    return texts;
  }

  public static boolean getBoolean(long address) {
    return ALL.get(JAVA_BOOLEAN, address);
  }

  public static int getInt(long address) {
    return Segments.getInt(ALL, address);
  }

  public static long getLong(long address) {
    return Segments.getLong(ALL, address);
  }

  public static void setInt(long address, int value) {
    Segments.setInt(ALL, address, value);
  }

  public static void setLong(long address, long value) {
    Segments.setLong(ALL, address, value);
  }

  /** For results that the caller may not want. */
  public static void setLongUnlessNull(long address, long value) {
    if (address != 0) {
      setLong(address, value);
    }
  }

  public static void setBoolean(long address, boolean value) {
    ALL.set(JAVA_BOOLEAN, address, value);
  }

  public static void setDouble(long address, double value) {
    ALL.set(JAVA_DOUBLE_UNALIGNED, address, value);
  }
}
