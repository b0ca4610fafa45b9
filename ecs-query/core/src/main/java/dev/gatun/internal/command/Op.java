package dev.gatun.internal.command;

/** The kinds of command. */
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

  /** The call that records it, for messages. */
  final String call;

  final Operand operand;

  Op(String call, Operand operand) {
    this.call = call;
    this.operand = operand;
  }
}
