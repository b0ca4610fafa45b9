package dev.gatun.internal.storage;

import dev.gatun.component.ArchetypeType;
import dev.gatun.error.WorldError;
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
  private final ValueWriter writer;
  private final List<StoredType> losing = new ArrayList<>();
  private final List<StoredType> watched = new ArrayList<>();
  private final Consumer<SparseSet> watchedCollector = this::collectIfWatched;
  private final Bundle single;
  private final BitSet gaining = new BitSet();

  public Editor(EntityStore store) {
    this.store = store;
    this.writer = new ValueWriter(store);
    this.single = new Bundle(store.types());
  }

  /** Replaces the value of a component that the entity has. This is not a structural change. */
  public void set(long entity, StoredType type, Object value) {
    checkNotArchetype(type);
    Values.check(type.type(), value);
    writer.replace(type, value, entity);
    store.listeners().replaced(entity, type);
    store.settle();
  }

  /** Does what {@link #put} does, for one thing that a {@link Bundle} takes. */
  public void add(long entity, Object component) {
    StoredType type = store.types().ofValue(component);
    if (type.standsAlone() && !Values.standsForDefault(component)) {
      Values.check(type.type(), component);
      putOne(entity, type, component);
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

  private void putOne(long entity, StoredType type, Object value) {
    long location = store.locate(entity);
    SparseSet sparse = type.sparse();
    boolean gained =
        sparse != null
            ? gainSparse(entity, type, sparse, value)
            : gain(entity, location, type, value);
    if (gained) {
      store.listeners().added(entity, type);
    } else {
      store.endViews();
      writer.replace(type, value, entity);
      store.listeners().replaced(entity, type);
    }
    store.settle();
  }

  private boolean gainSparse(long entity, StoredType type, SparseSet sparse, Object value) {
    if (sparse.rowOf(entity) >= 0) {
      return false;
    }
    sparse.reserve(1, store.index().slotCount());
    store.endViews();
    writer.initializeSparse(type, sparse, value, entity);
    return true;
  }

  private boolean gain(long entity, long location, StoredType type, Object value) {
    TableChunk source = store.index().chunk(location);
    EntityTable from = EntityTable.of(source);
    if (from.has(type)) {
      return false;
    }
    EntityTable to = store.tables().toggle(from, type);
    prepareMove(from, to);
    TableChunk target = to.takeRow(source, EntityIndex.row(location), store.index(), store.stamp());
    writer.initialize(type, value, entity, target, target.size() - 1);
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
      to = losing.get(i).sparse() == null ? store.tables().toggle(to, losing.get(i)) : to;
    }
    for (int i = gaining.nextSetBit(0); i >= 0; i = gaining.nextSetBit(i + 1)) {
      var _ = bundle.resolve(i);
      SparseSet sparse = bundle.type(i).sparse();
      if (sparse == null) {
        to = store.tables().toggle(to, bundle.type(i));
      } else {
        sparse.reserve(1, store.index().slotCount());
      }
    }
    prepareMove(from, to);
    for (int i = 0; i < losing.size(); i++) {
      store.listeners().removing(entity, losing.get(i));
    }
    for (int i = 0; i < losing.size(); i++) {
      removeIfSparse(entity, losing.get(i));
    }
    long location = move(entity, to);
    writeAll(entity, bundle, store.index().chunk(location), EntityIndex.row(location));
    store.settle();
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
    store.listeners().removing(entity, type);
    sparse.remove(row);
    store.settle();
    return true;
  }

  private boolean removeFromTable(long entity, StoredType type) {
    long location = store.locate(entity);
    TableChunk source = store.index().chunk(location);
    EntityTable from = EntityTable.of(source);
    checkRemovable(from, type);
    if (!from.has(type)) {
      return false;
    }
    EntityTable to = store.tables().toggle(from, type);
    prepareMove(from, to);
    store.listeners().removing(entity, type);
    var _ = to.takeRow(source, EntityIndex.row(location), store.index(), store.stamp());
    store.settle();
    return true;
  }

  /** Returns whether the entity was alive. */
  public boolean despawn(long entity) {
    long location = store.index().locate(entity);
    if (location == EntityIndex.NOWHERE) {
      return false;
    }
    TableChunk chunk = store.index().chunk(location);
    // During an iteration, this is one of several despawns that were checked together.
    if (!store.guard().isIterating()) {
      store.listeners().proposeDespawn(entity);
      store.listeners().checkDespawns();
    }
    store.leases().awaitRows(chunk.table());
    release(entity, EntityTable.of(chunk));
    chunk.table().remove(chunk, EntityIndex.row(location), store.index());
    store.endViews();
    store.settle();
    return true;
  }

  /** Does all of a despawn but removing the row. */
  void release(long entity, EntityTable table) {
    if (!store.listeners().isEmpty()) {
      announceDespawn(entity, table);
    }
    store.types().sets().removeAll(entity);
    store.index().destroy(entity);
  }

  private void announceDespawn(long entity, EntityTable table) {
    for (int i = 0; i < table.types().size(); i++) {
      store.listeners().removing(entity, table.types().get(i));
    }
    watched.clear();
    store.types().sets().forEachOf(entity, watchedCollector);
    if (watched.size() > 1) {
      watched.sort(StoredType.BY_STABLE_ID);
    }
    for (int i = 0; i < watched.size(); i++) {
      store.listeners().removing(entity, watched.get(i));
    }
    store.listeners().despawning(entity);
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
      sparse.remove(row);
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
        writer.initialize(type, bundle.resolve(i), entity, chunk, row);
        store.listeners().added(entity, type);
      } else if (!bundle.isDefault(i)) {
        writer.replace(type, bundle.resolve(i), entity);
        store.listeners().replaced(entity, type);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void prepareMove(EntityTable from, EntityTable to) {
    if (from != to) {
      store.leases().awaitRows(from);
      store.leases().awaitRows(to);
      to.reserve(1);
      store.tables().use(to);
    }
    store.endViews();
  }

  /** Returns the new location. */
  @SuppressWarnings("ReferenceEquality")
  private long move(long entity, EntityTable to) {
    EntityIndex index = store.index();
    long location = index.locate(entity);
    TableChunk source = index.chunk(location);
    if (source.table() == to) {
      return location;
    }
    var _ = to.takeRow(source, EntityIndex.row(location), index, store.stamp());
    return index.locate(entity);
  }
}
