package dev.gatun.internal.value;

import dev.gatun.error.WorldError;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads take turns with a lookup of the world.
 *
 * <p>The thread that made it moves its own cursor, and tells nobody. A thread that was handed the
 * lookup cannot be told from one that uses it at the same time. So it gets a new cursor, to which
 * the own one refers that thread alone. Once the views have ended, nobody can still be reading, and
 * the next thread to come becomes the owner.
 */
public final class LookupOwner {
  /** The epoch is that of the views when it began. */
  private record Turn(Thread thread, ComponentCursor cursor, long epoch) {
    @SuppressWarnings("ReferenceEquality")
    boolean isMine() {
      return thread == Thread.currentThread();
    }
  }

  private final ComponentCursor own;
  private final Lifetime views;
  private final Supplier<ComponentCursor> spares;

  /** Null while threads take turns. An owner that sees this late still has its cursor to itself. */
  private @Nullable Thread owner = Thread.currentThread();

  /** Null while there is an owner. */
  private volatile @Nullable Turn turn;

  /** The lookup reads through {@code own}. It and the spare cursors end with {@code views}. */
  public LookupOwner(ComponentCursor own, Lifetime views, Supplier<ComponentCursor> spares) {
    this.own = own;
    this.views = views;
    this.spares = spares;
  }

  /** Returns the cursor that this thread is to move. */
  @SuppressWarnings("ReferenceEquality")
  public ComponentCursor take() {
    if (owner == Thread.currentThread()) {
      return own;
    }
    Turn last = turn;
    return last != null && last.isMine() && last.epoch == views.epoch() ? last.cursor : begin();
  }

  /** Returns the cursor that this thread is to read, once several threads have moved the lookup. */
  ComponentCursor current() {
    Turn last = turn;
    if (last == null) {
      return own;
    }
    if (!last.isMine() && last.epoch == views.epoch()) {
      throw WorldError.CONCURRENT_CHANGE.exception(
          "Thread \"%s\" was the last to move this lookup. Move it again, or get a lookup for each of the threads that read at the same time."
              .formatted(last.thread.getName()));
    }
    return last.cursor;
  }

  private synchronized ComponentCursor begin() {
    Turn last = turn;
    Thread former = owner;
    boolean free = last != null ? last.epoch != views.epoch() : former == null || !former.isAlive();
    ComponentCursor cursor = free ? own : spares.get();
    owner = free ? Thread.currentThread() : null;
    turn = free ? null : new Turn(Thread.currentThread(), cursor, views.epoch());
    own.share(free ? null : this);
    return cursor;
  }
}
