package dev.gatun.internal.command;

import java.util.List;

/**
 * The kinds of command. In a buffer each is a header of kind and item count, then the entity, then
 * its items. An item is a header of type number and object number, then the value as a C struct.
 */
enum Op {
  SPAWN,
  DESPAWN,
  PUT,
  SET,
  REMOVE;

  static final int HEADER_BYTES = 16;
  static final int ITEM_HEADER_BYTES = 8;

  /** In place of an object number: the struct follows. */
  static final int INLINE = -1;

  /** In place of an object number: there is no value. */
  static final int NO_VALUE = -2;

  private static final List<Op> ALL = List.of(values());

  static Op ofCode(int code) {
    return ALL.get(code);
  }

  @SuppressWarnings("EnumOrdinal") // Buffers never leave the process.
  int code() {
    return ordinal();
  }
}
