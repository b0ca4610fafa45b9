package dev.gatun.internal.storage;

import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Locator;

/** Finds one component of any entity, for a lookup. One thread uses it at a time. */
public final class StoreLocator extends Locator {
  private final EntityStore store;
  private final StoredType type;
  private final Permit permit;
  private final ComponentCursor moving;
  private final ComponentCursor peeking;

  public StoreLocator(EntityStore store, StoredType type, boolean writable, Permit permit) {
    this.store = store;
    this.type = type;
    this.permit = permit;
    this.moving = new ComponentCursor(new RowPointer(permit), writable);
    this.peeking = new ComponentCursor(new RowPointer(permit), false);
  }

  @Override
  public Cursor cursor() {
    return moving;
  }

  @Override
  public boolean has(long entity) {
    permit.check();
    return store.has(entity, type);
  }

  @Override
  public void moveTo(long entity) {
    permit.check();
    grant(store.point(moving, entity, type));
  }

  @Override
  public boolean tryMoveTo(long entity) {
    permit.check();
    if (!store.tryPoint(moving, entity, type)) {
      moving.pointer().release();
      return false;
    }
    grant(moving);
    return true;
  }

  @Override
  public Cursor peek(long entity) {
    permit.check();
    return store.point(peeking, entity, type);
  }

  @Override
  public Cursor open(long entity) {
    permit.check();
    ComponentCursor cursor = new ComponentCursor(new RowPointer(permit), moving.isWritable());
    grant(store.point(cursor, entity, type));
    return cursor;
  }

  private void grant(ComponentCursor cursor) {
    if (cursor.isWritable()) {
      store.grantWrite(cursor, type, permit.stamp());
    }
  }
}
