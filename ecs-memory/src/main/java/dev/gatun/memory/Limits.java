package dev.gatun.memory;

/** The largest counts and sizes that a world accepts. */
public final class Limits {
  /** Entities alive in one world. */
  public static final int ENTITIES = Integer.MAX_VALUE;

  /** Component types in one world. */
  public static final int COMPONENT_TYPES = 65_536;

  /** Bytes in one component. */
  public static final int COMPONENT_BYTES = 65_536;

  /** Leaf fields in one component. An array of numbers is one field. */
  public static final int COMPONENT_FIELDS = 1_024;

  /** Levels of records inside a component, and of archetypes inside an archetype. */
  public static final int NESTING = 32;

  /** Bytes in all the table components of one entity. */
  public static final int ROW_BYTES = 1 << 20;

  private Limits() {}
}
