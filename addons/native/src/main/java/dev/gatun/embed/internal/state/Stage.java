package dev.gatun.embed.internal.state;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.event.Events;
import dev.gatun.internal.relation.HierarchyReader;
import dev.gatun.internal.relation.NamesReader;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Names;
import org.jspecify.annotations.Nullable;

/** What a {@code gatun_world} handle stands for: the world itself, or a deferred view of it. */
public abstract sealed class Stage permits WorldStage, SystemStage {
  private final Binding binding;
  private final ComponentCursor cursor;

  Stage(Binding binding, AccessScope scope) {
    this.binding = binding;
    this.cursor = new ComponentCursor(new RowPointer(scope), true);
  }

  /** Returns the stage of a handle that may be used now. */
  public static Stage of(long handle) {
    Stage stage = Handles.get(handle, Stage.class, "world");
    stage.check();
    return stage;
  }

  /** Returns the binding of a handle for the world itself. */
  public static Binding direct(long handle) {
    Stage stage = of(handle);
    if (stage.commands() != null) {
      throw EmbedError.BAD_HANDLE.exception(
          "This call cannot be deferred, and the handle is a deferred one. Use the world itself, between ticks or in an exclusive system.");
    }
    return stage.binding;
  }

  public final Binding binding() {
    return binding;
  }

  public final EntityStore store() {
    return binding.core().store();
  }

  public final CType type(int id) {
    return binding.catalog().get(id);
  }

  /** These change only at barriers, so a system reads them without declaring it. */
  public final Hierarchy hierarchy() {
    return new HierarchyReader(binding.core().graph(), AccessScope.NONE);
  }

  public final Names names() {
    return new NamesReader(binding.core().graph(), AccessScope.NONE);
  }

  /** Returns a cursor at a component, for use at once. Writing counts as a change. */
  public final ComponentCursor point(long entity, CType type, boolean writes) {
    checkReach(type, writes);
    if (!writes && isShared()) {
      return store().peek(entity, type.stored());
    }
    store().point(cursor, entity, type.stored());
    if (writes) {
      markWritten(entity, type, cursor);
    }
    return cursor;
  }

  /** Runs a read, and throws if a change on another thread overlapped it. */
  public final void read(Runnable reading) {
    if (!isShared()) {
      reading.run();
      return;
    }
    long seen = store().guard().beginRead();
    try {
      reading.run();
    } finally {
      store().guard().endRead(seen);
    }
  }

  /** Runs a change in place, during which the calls of other threads are refused. */
  public final void change(Runnable changing) {
    try (var _ = isShared() ? store().guard().change() : null) {
      changing.run();
    }
  }

  /** Returns where changes are recorded, or null if they are made at once. */
  public abstract @Nullable Commands commands();

  public abstract <T> Events.Writer<T> writer(ComponentType<T> event);

  public abstract Events.Reader<?> reader(ComponentType<?> event);

  public abstract Object resource(Class<?> type);

  public abstract <T> void setResource(Class<T> type, Object value);

  /** Leaves the changes in all but a system's first chunks for its next run. */
  public void visited(long count) {
    throw EmbedError.BAD_HANDLE.exception(
        "The handle is of no system that gets all its chunks at once. Give the run->world of one.");
  }

  abstract void check();

  /** Returns whether several threads may read through the handle at once. */
  abstract boolean isShared();

  abstract void checkReach(CType type, boolean writes);

  abstract void markWritten(long entity, CType type, ComponentCursor at);
}
