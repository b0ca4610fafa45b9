package dev.gatun.internal.command;

import java.util.List;

/**
 * The kinds of command. In a buffer each is a header of kind and length, then the entity, then its
 * items, then its operand. An item is a header of type number and object number, then the value as
 * a C struct.
 */
enum Op {
  SPAWN("spawn", Operand.ABSENT),
  DESPAWN("despawn", Operand.ABSENT),
  PUT("add", Operand.ABSENT),
  SET("set", Operand.ABSENT),
  REMOVE("remove", Operand.ABSENT),
  SPAWN_CHILD("spawnChild", Operand.RESULT),
  COPY("copy", Operand.RESULT),
  INSTANTIATE("instantiate", Operand.RESULT),
  LINK("link or setParent", Operand.ENTITY),
  UNLINK("unlink", Operand.ENTITY),
  UNLINK_ALL("unlinkAll or removeParent", Operand.OBJECT),
  INSERT_BEFORE("insertBefore", Operand.ENTITY),
  SET_NAME("setName", Operand.OBJECT),
  REMOVE_NAME("removeName", Operand.ABSENT),
  DISABLE_TREE("disableTree", Operand.ABSENT),
  ENABLE_TREE("enableTree", Operand.ABSENT),
  MAKE_PREFAB("makePrefab", Operand.ABSENT);

  /** What the operand, a second entity and an object number, holds. */
  enum Operand {
    /** There is none. */
    ABSENT,
    /** Only an object. */
    OBJECT,
    /** An entity that must be alive, and perhaps an object. */
    ENTITY,
    /** The provisional id of the entity that the command makes. */
    RESULT
  }

  static final int HEADER_BYTES = 16;
  static final int ITEM_HEADER_BYTES = 8;
  static final int OPERAND_BYTES = 16;

  /** In place of an object number: the struct follows. */
  static final int INLINE = -1;

  /** In place of an object number: there is no value. */
  static final int NO_VALUE = -2;

  /** In place of an object number: the archetype was named by its class, and no parts follow. */
  static final int ARCHETYPE_DEFAULTS = -3;

  private static final List<Op> ALL = List.of(values());

  /** The call that records it, for messages. */
  final String call;

  final Operand operand;

  Op(String call, Operand operand) {
    this.call = call;
    this.operand = operand;
  }

  static Op ofCode(int code) {
    return ALL.get(code);
  }

  @SuppressWarnings("EnumOrdinal") // Buffers never leave the process.
  int code() {
    return ordinal();
  }
}
