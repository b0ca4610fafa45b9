package dev.gatun.error;

/** Failures of calls about parents, relations, names and prefabs. */
public enum RelationError implements ErrorCode {
  /** An entity would become its own ancestor. */
  CYCLE(350),
  /** A link of a relation that refuses despawns still points at the entity. */
  DESPAWN_REFUSED(351),
  /** Two different relations have one name. */
  RELATION_COLLISION(352),
  /** A name is blank, or an entity's name holds a slash. */
  BAD_NAME(353),
  /** A sibling, or another entity without a parent, has the name. */
  NAME_TAKEN(354),
  /** No entity has the path. */
  UNKNOWN_PATH(355),
  /** The entity is not a prefab. */
  NOT_A_PREFAB(356),
  /** The entity has no parent, and the call needs one. */
  NO_PARENT(357);

  private final int number;

  RelationError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
