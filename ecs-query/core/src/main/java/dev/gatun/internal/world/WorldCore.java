package dev.gatun.internal.world;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.change.Spawner;
import dev.gatun.internal.command.CommandApplier;
import dev.gatun.internal.command.CommandBuffer;
import dev.gatun.internal.event.EventQueues;
import dev.gatun.internal.event.Observers;
import dev.gatun.internal.query.ChangeWatches;
import dev.gatun.internal.query.QueryEditor;
import dev.gatun.internal.relation.EntityGraph;
import dev.gatun.internal.relation.TreeEditor;
import dev.gatun.internal.state.StepCount;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.SlabSource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts of one world. The schedule and sibling modules reach them through {@link #of}. */
public final class WorldCore {
  private static volatile @Nullable Function<Object, WorldCore> opener;

  private final EntityStore store;
  private final Spawner spawner;
  private final Editor editor;
  private final EventQueues events;
  private final Observers observers;
  private final QueryEditor queryEditor;
  private final EntityGraph graph;
  private final TreeEditor trees;
  private final CommandApplier applier;
  private final CommandBuffer commands;
  private final Resources resources;
  private final StepCount fixedSteps = new StepCount();
  private final Bundle bundle;
  private final Map<Class<?>, Object> extensions = new HashMap<>();
  private long seed;

  public WorldCore(
      long budget, @Nullable SlabSource slabSource, boolean strictCommands, long seed) {
    this.seed = seed;
    store = new EntityStore(budget, slabSource);
    resources = new Resources(store.objects());
    editor = new Editor(store);
    spawner = new Spawner(store, editor);
    events = new EventQueues(store);
    observers = new Observers(store);
    queryEditor = new QueryEditor(store, editor);
    graph = new EntityGraph(store, spawner, editor);
    trees = new TreeEditor(graph, editor);
    applier =
        new CommandApplier(
            store, spawner, editor, graph, trees, observers, resources.ids(), strictCommands);
    commands = applier.newBuffer(store);
    bundle = new Bundle(store.types());
    store.attach(events);
    store.attach(new ChangeWatches(store));
    store.attach(applier);
    store.attach(resources);
    store.attach(fixedSteps);
  }

  /** Returns the core of a {@code World}, whose class this package must not depend on. */
  public static WorldCore of(Object world) {
    return requireNonNull(opener).apply(requireNonNull(world, "The world is null"));
  }

  /** Called once, by {@code World}. */
  public static void openWith(Function<Object, WorldCore> worldOpener) {
    opener = worldOpener;
  }

  public EntityStore store() {
    return store;
  }

  public Spawner spawner() {
    return spawner;
  }

  public Editor editor() {
    return editor;
  }

  public EventQueues events() {
    return events;
  }

  public Observers observers() {
    return observers;
  }

  public QueryEditor queryEditor() {
    return queryEditor;
  }

  public EntityGraph graph() {
    return graph;
  }

  public TreeEditor trees() {
    return trees;
  }

  public CommandApplier applier() {
    return applier;
  }

  /** Returns the world's own commands, which {@code World.flush} applies. */
  public CommandBuffer commands() {
    return commands;
  }

  public ObjectValues objects() {
    return store.objects();
  }

  public Resources resources() {
    return resources;
  }

  public StepCount fixedSteps() {
    return fixedSteps;
  }

  public long seed() {
    return seed;
  }

  public void seed(long restored) {
    seed = restored;
  }

  /** Checks that a direct structural change is allowed, and returns an empty bundle for it. */
  public Bundle beginChange() {
    store.guard().checkStructural();
    return bundle.clear();
  }

  /**
   * Returns the world's one part of this class, made on first use so that unused ones cost nothing.
   */
  public synchronized <T> T extension(Class<T> type, Function<WorldCore, T> factory) {
    Object extension = extensions.get(type);
    if (extension == null) {
      extension = factory.apply(this);
      extensions.put(type, extension);
    }
    return type.cast(extension);
  }
}
