package dev.gatun.embed.internal.state;

import static java.util.Objects.requireNonNull;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.internal.relation.WorldHierarchy;
import dev.gatun.internal.relation.WorldNames;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.Values;
import dev.gatun.query.QuerySpec;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Names;
import dev.gatun.system.SystemContext;
import dev.gatun.world.World;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@code gatun_world} stands for: the world as the host, or one system, may use it. */
public abstract sealed class WorldHandle {
  private final WorldBinding binding;
  private final ComponentCursor cursor;

  private WorldHandle(WorldBinding binding, AccessScope scope) {
    this.binding = binding;
    this.cursor = new ComponentCursor(new RowPointer(scope), true);
  }

  /** Returns what the number stands for, if it may be used now. */
  public static WorldHandle of(long handle) {
    WorldHandle found = Handles.get(handle, WorldHandle.class, "world");
    found.check();
    return found;
  }

  /** Returns the binding of a handle for the world itself. */
  public static WorldBinding direct(long handle) {
    WorldHandle found = of(handle);
    if (found.commands() != null) {
      throw EmbedError.BAD_HANDLE.exception(
          "This call cannot be deferred, and the handle is a deferred one. Use the world itself, between ticks or in an exclusive system.");
    }
    return found.binding;
  }

  public final WorldBinding binding() {
    return binding;
  }

  public final World world() {
    return binding.world();
  }

  public final EntityStore store() {
    return binding.store();
  }

  public final CType type(int id) {
    return binding.catalog().get(id);
  }

  /** These change only at barriers, so a system reads them without declaring it. */
  public final Hierarchy hierarchy() {
    return new WorldHierarchy(binding.engine().core().graph(), AccessScope.NONE);
  }

  public final Names names() {
    return new WorldNames(binding.engine().core().graph(), AccessScope.NONE);
  }

  /** Returns a cursor at a component, for use at once. Writing counts as a change. */
  public final ComponentCursor point(long entity, CType type, boolean writes) {
    checkLookup(type, writes);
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

  abstract void checkLookup(CType type, boolean writes);

  abstract void markWritten(long entity, CType type, ComponentCursor at);

  /**
   * The world between ticks or in an exclusive system, with its changes made at once or recorded.
   */
  static final class OfHost extends WorldHandle {
    private final boolean deferred;
    private final Map<ComponentType<?>, Events.Reader<?>> readers = new HashMap<>();

    OfHost(WorldBinding binding, boolean deferred) {
      super(binding, binding.store());
      this.deferred = deferred;
    }

    @Override
    public @Nullable Commands commands() {
      return deferred ? world().commands() : null;
    }

    @Override
    public <T> Events.Writer<T> writer(ComponentType<T> event) {
      return world().writer(event);
    }

    @Override
    public Events.Reader<?> reader(ComponentType<?> event) {
      return readers.computeIfAbsent(event, world()::reader);
    }

    @Override
    public Object resource(Class<?> type) {
      return world().resource(type);
    }

    @Override
    public <T> void setResource(Class<T> type, Object value) {
      world().setResource(type, type.cast(value));
    }

    @Override
    void check() {
      store().check();
    }

    @Override
    boolean isShared() {
      return true;
    }

    @Override
    void checkLookup(CType type, boolean writes) {}

    @Override
    void markWritten(long entity, CType type, ComponentCursor at) {
      store().grantWrite(at, type.stored(), store().stamp());
      if (type.type().isTracked()) {
        at.markChanged(type.stored().group().changedColumn());
      }
    }
  }

  /** The world as one thread of a C system sees it, during a call. */
  static final class OfSystem extends WorldHandle {
    private final String name;
    private final CTerms terms;
    private final SystemContext context;
    private final @Nullable ChunkArray allChunks;
    private volatile @Nullable Thread caller;

    /** {@code allChunks} is null for a system that is called for each chunk. */
    OfSystem(
        WorldBinding binding,
        String name,
        CTerms terms,
        SystemContext context,
        @Nullable ChunkArray allChunks) {
      super(binding, AccessScope.NONE);
      this.name = name;
      this.terms = terms;
      this.context = context;
      this.allChunks = allChunks;
    }

    void calledOn(@Nullable Thread thread) {
      caller = thread;
    }

    @Override
    public Commands commands() {
      return context.commands();
    }

    @Override
    public <T> Events.Writer<T> writer(ComponentType<T> event) {
      checkDeclared(terms.sent().contains(event), "send", event);
      return context.writer(event);
    }

    @Override
    public Events.Reader<?> reader(ComponentType<?> event) {
      checkDeclared(terms.received().contains(event), "receive", event);
      return context.reader(event);
    }

    @Override
    public Object resource(Class<?> type) {
      checkDeclared(terms.resources().containsKey(type), "resource", type.getSimpleName());
      return context.resource(type);
    }

    @Override
    public <T> void setResource(Class<T> type, Object value) {
      checkDeclared(
          terms.resources().getOrDefault(type, false), "resource write", type.getSimpleName());
      context.setResource(type, type.cast(value));
    }

    @Override
    public void visited(long count) {
      QuerySpec query = terms.query();
      if (allChunks == null || query == null) {
        super.visited(count);
      } else {
        binding().engine().visitedOnly(context.query(query), allChunks.checkVisited(count));
      }
    }

    @Override
    void check() {
      if (!Thread.currentThread().equals(caller)) {
        throw WorldError.STALE_VIEW.exception(
            "The run->world of the system %s was used outside its call. Use it only there, on that thread."
                .formatted(name));
      }
    }

    @Override
    boolean isShared() {
      return false;
    }

    @Override
    void checkLookup(CType type, boolean writes) {
      CTerms.Lookup lookup = terms.lookups().get(type);
      checkDeclared(
          lookup != null && (lookup.writes() || !writes),
          writes ? "lookup write or resource write" : "lookup or resource",
          type);
    }

    /** The lookup's query has marked the chunks. Only a row of its own has the system's stamp. */
    @Override
    void markWritten(long entity, CType type, ComponentCursor at) {
      if (type.type().isTracked()) {
        context
            .query(requireNonNull(terms.lookups().get(type)).spec())
            .get(entity)
            .set(Values.readStruct(type.type(), at));
      }
    }

    private void checkDeclared(boolean declared, String kind, Object what) {
      if (!declared) {
        throw WorldError.UNDECLARED_ACCESS.exception(
            "The system %s does not declare this use of %s. Add a %s term for it."
                .formatted(name, what, kind));
      }
    }
  }
}
