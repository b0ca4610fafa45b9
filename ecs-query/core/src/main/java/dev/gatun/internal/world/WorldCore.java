package dev.gatun.internal.world;

import dev.gatun.error.StateError;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.change.Spawner;
import dev.gatun.internal.command.CommandApplier;
import dev.gatun.internal.command.CommandBuffer;
import dev.gatun.internal.event.EventQueues;
import dev.gatun.internal.event.Observers;
import dev.gatun.internal.lattice.Lattices;
import dev.gatun.internal.place.PlaceIndexes;
import dev.gatun.internal.query.ChangeWatches;
import dev.gatun.internal.query.QueryEditor;
import dev.gatun.internal.relation.EntityGraph;
import dev.gatun.internal.relation.TreeEditor;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.SlabSource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parts of one world, and what a capture or a restore needs of them all. */
public final class WorldCore {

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
  private final Lattices lattices;
  private final PlaceIndexes places;
  private final StepCount fixedSteps = new StepCount();
  private final LabelTable labels = new LabelTable();
  private final Bundle bundle;
  private final Map<Class<?>, SavedState> lateStates = new HashMap<>();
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
    lattices = new Lattices(store);
    places = new PlaceIndexes(store);
    store.attach(events);
    store.attach(new ChangeWatches(store));
    store.attach(applier);
    store.attach(resources);
    store.attach(fixedSteps);
    store.attach(lattices);
    store.attach(places);
    store.attach(labels);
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

  public Lattices lattices() {
    return lattices;
  }

  public PlaceIndexes places() {
    return places;
  }

  public StepCount fixedSteps() {
    return fixedSteps;
  }

  public LabelTable labels() {
    return labels;
  }

  public long seed() {
    return seed;
  }

  /** Checks that a direct structural change is allowed, and returns an empty bundle for it. */
  public Bundle beginChange() {
    store.guard().checkStructural();
    return bundle.clear();
  }

  /**
   * Returns the one state of this class, attached on first use so that unused ones cost nothing.
   */
  public synchronized <T extends SavedState> T state(Class<T> type, Supplier<T> factory) {
    SavedState state = lateStates.get(type);
    if (state == null) {
      state = factory.get();
      lateStates.put(type, state);
      store.attach(state);
    }
    return type.cast(state);
  }

  /** Refuses a capture or a save of a world whose future depends on work in progress. */
  public void beginCapture() {
    store.guard().checkSettled();
    checkNoTick();
    if (commands.position() > 0) {
      throw StateError.UNSETTLED_WORLD.exception(
          "The world has commands that wait, which would be lost. Call world.flush() first.");
    }
    // A write through a view from before the capture would raise no version.
    store.endWrites();
  }

  /** Refuses a restore or a load in a tick or an iteration. */
  public void checkRestorable() {
    store.guard().checkStructural();
    checkNoTick();
  }

  /** Ends what belonged to the abandoned future, once the tables are restored. */
  public void resume(long clock, long restoredSeed) {
    commands.clear();
    store.restoreClock(clock);
    seed = restoredSeed;
  }

  private void checkNoTick() {
    if (store.guard().isTicking()) {
      throw StateError.UNSETTLED_WORLD.exception(
          "The world is in a tick, so its state is half changed. Save and restore between ticks.");
    }
  }

  /**
   * The fixed substeps that all schedules have run in one world. Random numbers go by it, so they
   * neither start over under a new schedule nor depend on how ticks divide the time.
   */
  public static final class StepCount implements SavedState {
    private long count;

    /** Counts one more, and returns its number. The first is 1. */
    public long next() {
      return ++count;
    }

    @Override
    public String name() {
      return "steps";
    }

    @Override
    public long hash() {
      return count;
    }

    @Override
    public void save(StateBuffer out) {
      if (count != 0) {
        out.putLong(count);
      }
    }

    @Override
    public void prepare(StateBuffer in) {
      in.check(in.isEmpty() || in.getLong() >= 0);
    }

    @Override
    public void restore(StateBuffer in) {
      count = in.isEmpty() ? 0 : in.getLong();
    }

    @Override
    public void close() {}
  }
}
