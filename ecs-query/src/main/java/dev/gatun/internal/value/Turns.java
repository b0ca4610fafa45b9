package dev.gatun.internal.value;

import dev.gatun.error.WorldError;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads take turns with a lookup of the world.
 *
 * <p>A thread that was handed the lookup cannot be told from one that uses it at the same time as
 * another. So a thread never moves a cursor that another may still read. It gets a new one, to
 * which the lookup's own cursor refers that thread alone, until the views end.
 */
public final class Turns {
  private static final class Turn {
    final Thread thread = Thread.currentThread();
    final ComponentCursor cursor;

    /** That of the views when the thread last moved the cursor. */
    long epoch;

    Turn(ComponentCursor cursor) {
      this.cursor = cursor;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isMine() {
      return thread == Thread.currentThread();
    }
  }

  private final ComponentCursor own;
  private final Lifetime views;
  private final Supplier<ComponentCursor> spares;
  private volatile @Nullable Turn turn;

  /** The lookup reads through {@code own}. It and the spare cursors end with {@code views}. */
  public Turns(ComponentCursor own, Lifetime views, Supplier<ComponentCursor> spares) {
    this.own = own;
    this.views = views;
    this.spares = spares;
  }

  /** Returns the cursor that this thread is to move. */
  public ComponentCursor take() {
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

  @SuppressWarnings("ReferenceEquality")
  private synchronized ComponentCursor begin() {
    Turn last = turn;
    boolean free =
        last == null
            || last.epoch != views.epoch()
            || (last.cursor == own && !last.thread.isAlive());
    ComponentCursor cursor = free ? own : spares.get();
    Turn next = last != null && last.isMine() && last.cursor == cursor ? last : new Turn(cursor);
    next.epoch = views.epoch();
    turn = next;
    own.share(free ? null : this);
    return cursor;
  }
}
