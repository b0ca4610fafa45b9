package dev.gatun.spi;

/** Finds one component by entity, for a generated lookup. Only the engine extends it. */
public abstract class Locator {
  /** For the engine. */
  protected Locator() {}

  /** Returns the cursor that {@link #moveTo} and {@link #tryMoveTo} move. */
  public abstract Cursor cursor();

  /** Returns whether the entity is alive and has the component. */
  public abstract boolean has(long entity);

  /** Moves the cursor, or throws if the entity is dead or lacks the component. */
  public abstract void moveTo(long entity);

  /** Moves the cursor and returns true, or leaves it nowhere and returns false. */
  public abstract boolean tryMoveTo(long entity);

  /** Returns a cursor for reading at once, or throws as {@link #moveTo} does. */
  public abstract Cursor peek(long entity);

  /** Returns a new cursor that stays at the entity, or throws as {@link #moveTo} does. */
  public abstract Cursor open(long entity);
}
