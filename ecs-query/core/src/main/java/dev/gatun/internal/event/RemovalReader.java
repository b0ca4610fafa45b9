package dev.gatun.internal.event;

import dev.gatun.component.ComponentType;
import dev.gatun.event.Removals;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;

/** Reads the entities that lost one component. */
public final class RemovalReader<T> extends RingReader implements Removals<T> {
  private final ComponentType<T> type;
  private long entity;

  RemovalReader(ComponentType<T> type, Ring ring, AccessScope scope) {
    super(ring, scope);
    this.type = type;
  }

  @Override
  public ComponentType<T> component() {
    return type;
  }

  @Override
  public ComponentType<T> type() {
    return type;
  }

  /** Returns the entity of an entry from {@link #firstUnread} on, and does not move. */
  public long entityAt(long entry) {
    return Segments.getLong(ring().memory(), ring().offsetOf(entry));
  }

  @Override
  public long entity() {
    checkCurrent();
    return entity;
  }

  @Override
  void moved(long offset) {
    entity = offset < 0 ? Entities.NONE : Segments.getLong(ring().memory(), offset);
  }
}
