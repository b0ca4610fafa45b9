package dev.gatun.internal.change;

import dev.gatun.component.ArchetypeType;
import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.Listeners;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.ValueWriter;
import dev.gatun.internal.value.CallCache;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes one entity: adds, sets and removes components, changes its archetype, or despawns it. All
 * that can fail comes first, so that a refused call changes nothing. Callers check the guard.
 */
public final class Editor {
  final Transitions transitions;
  private final EntityStore store;
  private final EntityIndex index;
  private final Listeners listeners;
  private final CallCache<ValueWriter> writers = new CallCache<>();
  private final List<StoredType> watched = new ArrayList<>();
  private final Consumer<SparseSet> watchedCollector = this::collectIfWatched;
  private final Bundle single;

  public Editor(EntityStore store) {
    this.store = store;
    this.index = store.index();
    this.listeners = store.listeners();
    this.transitions = new Transitions(store);
    this.single = new Bundle(store.types());
  }

  /** Replaces the value of a component that the entity has. This is not a structural change. */
  public void set(long entity, StoredType type, Object value) {
    checkNotArchetype(type);
    type.check(value);
    ValueWriter.of(store, type).replace(value, entity);
    listeners.replaced(entity, type);
    store.settle();
  }

  /** Does what {@link #put} does, for one thing that a {@link Bundle} takes. */
  public void add(long entity, Object component) {
    ValueWriter writer = writerOf(component);
    if (writer.type.standsAlone() && !Values.standsForDefault(component)) {
      writer.checkNew(component);
      putOne(entity, writer, component);
    } else {
      put(entity, single.clear().add(component));
    }
  }

  /**
   * Adds the components that the entity lacks, and replaces those that are given a value. With an
   * archetype, the entity loses the parts of either archetype that the bundle does not keep.
   */
  public void put(long entity, Bundle bundle) {
    Transition transition = plan(entity, bundle).makeDefaults().transition();
    transition.reserve(bundle, 1);
    transition.writeFreeRow(bundle);
    for (int i = 0; i < bundle.size(); i++) {
      if (bundle.loses(i)) {
        listeners.removing(entity, bundle.type(i));
      }
    }
    for (int i = 0; i < bundle.size(); i++) {
      SparseSet sparse = bundle.type(i).sparse();
      if (sparse != null && bundle.loses(i)) {
        sparse.remove(sparse.rowOf(entity), entity);
      }
    }
    if (transition.moves()) {
      long location = store.locate(entity);
      transition.move(entity, index.chunk(location), EntityIndex.row(location));
    }
    var _ = transition.complete(bundle, entity);
  }

  /** Does so for one type, which is no archetype, and a checked value that a bundle would take. */
  public void put(long entity, StoredType type, @Nullable Object value) {
    if (Bundle.REMOVAL.equals(value)) {
      remove(entity, type);
    } else if (value != null && type.standsAlone()) {
      putOne(entity, ValueWriter.of(store, type), value);
    } else if (type.standsAlone() && store.isAlive(entity) && !store.has(entity, type)) {
      putOne(entity, ValueWriter.of(store, type), type.defaultValue());
    } else {
      put(entity, single.clear().add(type, value));
    }
  }

  /** Removes the component of a class, which may be an archetype's. */
  public boolean remove(long entity, Class<?> component) {
    return remove(entity, writerOf(component).type);
  }

  /** Returns whether the living entity had the component. */
  public boolean remove(long entity, StoredType type) {
    SparseSet sparse = type.sparse();
    int row = sparse == null ? -1 : sparse.find(entity);
    if (sparse == null || row < 0) {
      return removeFromTable(entity, type);
    }
    if (type.isArchetypePart()) {
      checkRemovable(store.tableOf(entity), type);
    }
    store.endViews();
    listeners.removing(entity, type);
    sparse.remove(row, entity);
    store.settle();
    return true;
  }

  /** Returns whether the entity was alive. */
  public boolean despawn(long entity) {
    long location = index.locate(entity);
    if (location == EntityIndex.NOWHERE) {
      return false;
    }
    TableChunk chunk = index.chunk(location);
    boolean heard = !listeners.isEmpty();
    // During an iteration, this is one of several despawns that were checked together.
    if (heard && !store.guard().isIterating()) {
      listeners.proposeDespawn(entity);
      listeners.checkDespawns();
    }
    Transition exit = transitions.outOf(chunk.table()).reserveRow();
    if (heard) {
      announceDespawn(entity, exit.source());
    }
    exit.despawn(entity, chunk, EntityIndex.row(location));
    store.settle();
    return true;
  }

  /**
   * Works out what {@link #put} would do with a bundle, and waits for leases on what it replaces.
   */
  Bundle plan(long entity, Bundle bundle) {
    EntityTable from = store.tableOf(entity);
    StoredType tag = bundle.archetypeTag;
    if (tag != null) {
      // What the parts require may be a part of the former archetype, and must not go with it.
      bundle.addRequirements();
    }
    for (int i = 0; i < bundle.size(); i++) {
      bundle.had[i] = store.has(entity, bundle.type(i));
      if (bundle.gains(i)) {
        bundle.addRequirementsOf(i);
      } else if (bundle.replaces(i)) {
        store.leases().awaitWrite(bundle.type(i).id());
      } else if (Bundle.REMOVAL.equals(bundle.value(i))) {
        checkRemovable(from, bundle.type(i));
      }
    }
    if (tag != null) {
      loseParts(entity, from.archetypeTag(), bundle);
      loseParts(entity, tag, bundle);
    }
    return transitions.route(from, bundle);
  }

  /** Returns whether a listener follows a living entity's sparse components, links or name. */
  boolean isHeardOutsideTables(long entity) {
    return !watchedSparse(entity).isEmpty() || listeners.followDespawn(entity);
  }

  void announceDespawn(long entity, EntityTable table) {
    for (int i = 0; i < table.types().size(); i++) {
      listeners.removing(entity, table.types().get(i));
    }
    watchedSparse(entity).sort(StoredType.BY_STABLE_ID);
    for (int i = 0; i < watched.size(); i++) {
      listeners.removing(entity, watched.get(i));
    }
    listeners.despawning(entity);
  }

  static void checkRemovable(EntityTable table, StoredType type) {
    checkNotArchetype(type);
    ArchetypeType<?> archetype = type.isArchetypePart() ? table.archetype() : null;
    if (archetype != null && archetype.promises(type.type())) {
      throw WorldError.PROMISED_COMPONENT.exception(
          "Every %s has a %s, so it cannot be removed. Declare it Optional, or let the entity become another archetype."
              .formatted(archetype, type));
    }
  }

  public static void checkNotArchetype(StoredType type) {
    if (type.isArchetypeTag()) {
      throw WorldError.WRONG_ARCHETYPE.exception(
          "%s is an archetype, and this call takes a component. Use the archetype's store."
              .formatted(type));
    }
  }

  private ValueWriter writerOf(Object component) {
    ValueWriter known = writers.getOne(component);
    return known != null
        ? known
        : writers.put(
            new Object[] {component}, ValueWriter.of(store, store.types().ofValue(component)));
  }

  private void putOne(long entity, ValueWriter writer, Object value) {
    long location = store.locate(entity);
    boolean gained =
        writer.sparse != null
            ? writer.addSparse(entity, value, 0)
            : gain(entity, location, writer.type, value);
    store.endViews();
    if (gained) {
      listeners.added(entity, writer.type);
      store.settle();
    } else {
      set(entity, writer.type, value);
    }
  }

  private boolean gain(long entity, long location, StoredType type, Object value) {
    TableChunk source = index.chunk(location);
    if (EntityTable.of(source).has(type)) {
      return false;
    }
    Transition transition = transitions.toggling(source.table(), type).reserveRow();
    TableChunk tail = transition.target().tail();
    transition.gained[0].initialize(value, tail, tail.size());
    transition.move(entity, source, EntityIndex.row(location));
    return true;
  }

  private void loseParts(long entity, @Nullable StoredType tag, Bundle bundle) {
    for (int i = -1; tag != null && i < tag.parts().length; i++) {
      StoredType type = i < 0 ? tag : tag.parts()[i];
      if (!bundle.keeps(type) && store.has(entity, type)) {
        bundle.add(type, Bundle.REMOVAL);
        bundle.had[bundle.size() - 1] = true;
      }
    }
  }

  private boolean removeFromTable(long entity, StoredType type) {
    long location = store.locate(entity);
    TableChunk source = index.chunk(location);
    EntityTable from = EntityTable.of(source);
    checkRemovable(from, type);
    if (!from.has(type)) {
      return false;
    }
    Transition transition = transitions.toggling(from, type).reserveRow();
    listeners.removing(entity, type);
    transition.move(entity, source, EntityIndex.row(location));
    store.settle();
    return true;
  }

  private List<StoredType> watchedSparse(long entity) {
    watched.clear();
    store.types().sets().forEachOf(entity, watchedCollector);
    return watched;
  }

  private void collectIfWatched(SparseSet set) {
    StoredType type = store.types().of(set);
    if (type.isWatched()) {
      watched.add(type);
    }
  }
}
