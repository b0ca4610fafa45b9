package dev.gatun.error;

/** Failures of calls on a world, its entities and its queries. */
public enum WorldError implements ErrorCode {
  /** The entity was despawned, or never was one. */
  DEAD_ENTITY(301),
  /** The entity lacks the component. */
  MISSING_COMPONENT(302),
  /** One call names a component twice, or two archetypes. */
  DUPLICATE_COMPONENT(303),
  /** The entity's archetype promises the component. */
  PROMISED_COMPONENT(304),
  /** The entity is not of the archetype. */
  WRONG_ARCHETYPE(305),
  /** The world, or the reader, is closed. */
  CLOSED(306),
  /** The world is in a tick, and the caller is not an exclusive system. */
  WORLD_BUSY(307),
  /** A structural change was tried during an iteration. */
  CHANGE_DURING_ITERATION(308),
  /** A view or another parameter was used outside its life. */
  STALE_VIEW(309),
  /** A query's terms contradict each other, or do not suit the call. */
  BAD_QUERY(310),
  /** A query does not have the access that the call needs. */
  UNDECLARED_ACCESS(311),
  /** A query matches no entity, or several, where one is needed. */
  NOT_SINGLE(312),
  /** The world has no such resource. */
  MISSING_RESOURCE(313),
  /** A provisional id was used outside the commands that made it. */
  FOREIGN_PROVISIONAL_ID(314),
  /** Observers keep triggering each other. */
  OBSERVER_LOOP(315),
  /** A count or a setting is out of range. */
  BAD_ARGUMENT(316),
  /** A change overlapped a call on another thread, or threads shared what is for one. */
  CONCURRENT_CHANGE(317),
  /** A query, view or reader belongs to another world. */
  OTHER_WORLD(318),
  /** A reader fell so far behind that events or removals were dropped. */
  READER_FELL_BEHIND(319);

  private final int number;

  WorldError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
