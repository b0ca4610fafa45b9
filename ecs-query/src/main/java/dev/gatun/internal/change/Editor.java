package dev.gatun.internal.change;

import dev.gatun.component.ArchetypeType;
import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.Listeners;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes one entity: adds, sets and removes components, changes its archetype, or despawns it. All
 * that can fail comes first, so that a refused call changes nothing. Callers check the guard.
 */
public final class Editor {
  private final EntityStore store;
  private final EntityIndex index;
  private final Listeners listeners;
  private final Transitions transitions;
  private final ValueWriters writers;
  private final List<StoredType> losing = new ArrayList<>();
  private final List<StoredType> watched = new ArrayList<>();
  private final Consumer<SparseSet> watchedCollector = this::collectIfWatched;
  private final Bundle single;
  private final BitSet gaining = new BitSet();

  public Editor(EntityStore store, Transitions transitions, ValueWriters writers) {
    this.store = store;
    this.index = store.index();
    this.listeners = store.listeners();
    this.transitions = transitions;
    this.writers = writers;
    this.single = new Bundle(store.types());
  }

  ValueWriters writers() {
    return writers;
  }

  Transitions transitions() {
    return transitions;
  }

  /** Replaces the value of a component that the entity has. This is not a structural change. */
  public void set(long entity, StoredType type, Object value) {
    checkNotArchetype(type);
    Values.check(type.type(), value);
    writers.of(type).replace(value, entity);
    listeners.replaced(entity, type);
    store.settle();
  }

  /** Does what {@link #put} does, for one thing that a {@link Bundle} takes. */
  public void add(long entity, Object component) {
    ValueWriter writer = writers.ofValue(component);
    if (writer.type.standsAlone() && !Values.standsForDefault(component)) {
      writer.check(component);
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
    if (bundle.size() == 1 && bundle.type(0).standsAlone() && !bundle.isDefault(0)) {
      putOne(entity, bundle.type(0), bundle.resolve(0));
    } else {
      putMany(entity, bundle);
    }
  }

  /** Adds or replaces a checked value of a type that {@link StoredType#standsAlone}. */
  public void putOne(long entity, StoredType type, Object value) {
    putOne(entity, writers.of(type), value);
  }

  private void putOne(long entity, ValueWriter writer, Object value) {
    long location = index.locate(entity);
    if (location == EntityIndex.NOWHERE) {
      throw store.dead(entity);
    }
    SparseSet sparse = writer.sparse;
    boolean gained =
        sparse != null
            ? gainSparse(entity, writer, sparse, value)
            : gain(entity, location, writer, value);
    if (gained) {
      listeners.added(entity, writer.type);
    } else {
      store.endViews();
      writer.replace(value, entity);
      listeners.replaced(entity, writer.type);
    }
    store.settle();
  }

  private boolean gainSparse(long entity, ValueWriter writer, SparseSet sparse, Object value) {
    int row = sparse.addIfAbsent(entity, store.stamp(), index.slotCount());
    if (row < 0) {
      return false;
    }
    store.endViews();
    writer.initializeSparse(sparse, row, value, 0);
    return true;
  }

  private boolean gain(long entity, long location, ValueWriter writer, Object value) {
    StoredType type = writer.type;
    TableChunk source = index.chunk(location);
    EntityTable from = EntityTable.of(source);
    if (from.has(type)) {
      return false;
    }
    Transition way = prepare(transitions.toggling(from, type));
    TableChunk target = way.move(entity, source, EntityIndex.row(location));
    writer.initialize(value, entity, target, target.size() - 1);
    return true;
  }

  private void putMany(long entity, Bundle bundle) {
    EntityTable from = store.tableOf(entity);
    gaining.clear();
    losing.clear();
    StoredType tag = bundle.archetypeTag();
    if (tag != null) {
      // What the parts require may be a part of the former archetype, and must not go with it.
      bundle.addRequirements();
    }
    for (int i = 0; i < bundle.size(); i++) {
      if (!store.has(entity, bundle.type(i))) {
        gaining.set(i);
        bundle.addRequirementsOf(i);
      } else if (!bundle.isDefault(i)) {
        store.leases().awaitWrite(bundle.type(i).id());
      }
    }
    if (tag != null) {
      loseParts(entity, from.archetypeTag(), bundle);
      loseParts(entity, tag, bundle);
    }
    EntityTable to = from;
    for (int i = 0; i < losing.size(); i++) {
      to = losing.get(i).sparse() == null ? transitions.toggling(to, losing.get(i)).target() : to;
    }
    for (int i = gaining.nextSetBit(0); i >= 0; i = gaining.nextSetBit(i + 1)) {
      var _ = bundle.resolve(i);
      SparseSet sparse = bundle.type(i).sparse();
      if (sparse == null) {
        to = transitions.toggling(to, bundle.type(i)).target();
      } else {
        sparse.reserve(1, index.slotCount());
      }
    }
    Transition way = to.equals(from) ? null : prepare(transitions.between(from, to));
    store.endViews();
    for (int i = 0; i < losing.size(); i++) {
      listeners.removing(entity, losing.get(i));
    }
    for (int i = 0; i < losing.size(); i++) {
      removeIfSparse(entity, losing.get(i));
    }
    long location = store.locate(entity);
    if (way != null) {
      var _ = way.move(entity, index.chunk(location), EntityIndex.row(location));
      location = store.locate(entity);
    }
    writeAll(entity, bundle, index.chunk(location), EntityIndex.row(location));
    store.settle();
  }

  /** Removes the component of a class, which may be an archetype's. */
  public boolean remove(long entity, Class<?> component) {
    return remove(entity, writers.ofValue(component).type);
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

  private boolean removeFromTable(long entity, StoredType type) {
    long location = store.locate(entity);
    TableChunk source = index.chunk(location);
    EntityTable from = EntityTable.of(source);
    checkRemovable(from, type);
    if (!from.has(type)) {
      return false;
    }
    Transition way = prepare(transitions.toggling(from, type));
    listeners.removing(entity, type);
    var _ = way.move(entity, source, EntityIndex.row(location));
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
    Transition exit = prepare(transitions.outOf(chunk.table()));
    if (heard) {
      announceDespawn(entity, exit.source());
    }
    exit.despawn(entity, chunk, EntityIndex.row(location));
    store.settle();
    return true;
  }

  /** Returns whether a listener follows a living entity's sparse components, links or name. */
  boolean isHeardOutsideTables(long entity) {
    watched.clear();
    store.types().sets().forEachOf(entity, watchedCollector);
    return !watched.isEmpty() || listeners.followDespawn(entity);
  }

  void announceDespawn(long entity, EntityTable table) {
    for (int i = 0; i < table.types().size(); i++) {
      listeners.removing(entity, table.types().get(i));
    }
    watched.clear();
    store.types().sets().forEachOf(entity, watchedCollector);
    if (watched.size() > 1) {
      watched.sort(StoredType.BY_STABLE_ID);
    }
    for (int i = 0; i < watched.size(); i++) {
      listeners.removing(entity, watched.get(i));
    }
    listeners.despawning(entity);
  }

  private void collectIfWatched(SparseSet set) {
    StoredType type = store.types().of(set);
    if (type.isWatched()) {
      watched.add(type);
    }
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

  private static void removeIfSparse(long entity, StoredType type) {
    SparseSet sparse = type.sparse();
    int row = sparse == null ? -1 : sparse.rowOf(entity);
    if (sparse != null && row >= 0) {
      sparse.remove(row, entity);
    }
  }

  private void loseParts(long entity, @Nullable StoredType tag, Bundle kept) {
    if (tag != null) {
      loseUnlessKept(entity, tag, kept);
      for (StoredType part : tag.parts()) {
        loseUnlessKept(entity, part, kept);
      }
    }
  }

  private void loseUnlessKept(long entity, StoredType type, Bundle kept) {
    if (!kept.keeps(type) && !losing.contains(type) && store.has(entity, type)) {
      losing.add(type);
    }
  }

  private void writeAll(long entity, Bundle bundle, TableChunk chunk, int row) {
    for (int i = 0; i < bundle.size(); i++) {
      StoredType type = bundle.type(i);
      if (gaining.get(i)) {
        writers.of(type).initialize(bundle.resolve(i), entity, chunk, row);
        listeners.added(entity, type);
      } else if (!bundle.isDefault(i)) {
        writers.of(type).replace(bundle.resolve(i), entity);
        listeners.replaced(entity, type);
      }
    }
  }

  private Transition prepare(Transition way) {
    way.reserve(1);
    store.endViews();
    return way;
  }
}
