package dev.gatun.internal.snapshot;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.state.object.SharedObjects;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.table.SparseCopy;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableCopy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies of a world's sparse and heap components. Sides are as in {@link TableCopy}. */
final class SparseCopies implements AutoCloseable {
  private static final long UNKNOWN = -1;

  private final Budget budget;
  private final SharedObjects sharing;
  private final List<Copy> copies = new ArrayList<>();

  /** The sets that the restore in progress fills. It empties the others. */
  private final IdentityHashMap<StoredType, Copy> filled = new IdentityHashMap<>();

  private static final class Copy {
    final ComponentType<?> type;
    final SparseCopy rows;
    final long[] versions = {UNKNOWN, UNKNOWN};
    final List<@Nullable Object> frozen = new ArrayList<>();
    final List<@Nullable Object> thawed = new ArrayList<>();

    /** Whether some object can change with no rise in the version. */
    boolean mutable;

    Copy(ComponentType<?> type, Budget budget) {
      this.type = type;
      this.rows = new SparseCopy(budget);
    }

    boolean isCurrent(SparseSet set, int side) {
      return !mutable && versions[side] == set.version();
    }
  }

  SparseCopies(Budget budget, SharedObjects sharing) {
    this.budget = budget;
    this.sharing = sharing;
  }

  @SuppressWarnings("ReferenceEquality")
  void capture(WorldCore core, int side) {
    List<StoredType> types = core.store().types().sparse();
    while (copies.size() > types.size()) {
      copies.removeLast().rows.close();
    }
    for (int i = 0; i < types.size(); i++) {
      ComponentType<?> type = types.get(i).type();
      if (i == copies.size()) {
        copies.add(new Copy(type, budget));
      } else if (copies.get(i).type != type) {
        copies.set(i, new Copy(type, budget)).rows.close();
      }
      Copy copy = copies.get(i);
      SparseSet set = requireNonNull(types.get(i).sparse());
      if (!copy.isCurrent(set, side)) {
        Arrays.fill(copy.versions, UNKNOWN);
        copy.rows.capture(set);
        freeze(copy, set, core.objects());
        copy.versions[side] = set.version();
      }
    }
  }

  void prepare(WorldCore core, int side, int indexLimit) {
    filled.clear();
    for (int i = 0; i < copies.size(); i++) {
      Copy copy = copies.get(i);
      StoredType type = core.store().types().of(copy.type);
      SparseSet set = requireNonNull(type.sparse());
      filled.put(type, copy);
      if (!copy.isCurrent(set, side)) {
        copy.rows.reserve(set, indexLimit);
        copy.thawed.clear();
        for (int row = 0; row < copy.frozen.size(); row++) {
          Object frozen = requireNonNull(copy.frozen.get(row));
          copy.thawed.add(
              copy.mutable
                  ? core.objects().thaw(frozen, copy.type.valueClass(), Origin.MEMORY, sharing)
                  : frozen);
        }
      }
    }
  }

  /** Marks the slots of the entities to which the prepared restore gives another value. */
  @SuppressWarnings("ReferenceEquality")
  void markDifferences(StoredType type, int side, BitSet slots) {
    SparseSet set = requireNonNull(type.sparse());
    Copy copy = filled.get(type);
    if (copy == null || copy.isCurrent(set, side)) {
      return;
    }
    for (int row = 0; row < copy.rows.rows(); row++) {
      int present = type.group().isTracked() ? set.find(copy.rows.entity(row)) : -1;
      if (present < 0
          || !copy.rows.equalsRow(row, set, present)
          || (row < copy.thawed.size() && copy.thawed.get(row) != set.objects()[present])) {
        slots.set(Entities.index(copy.rows.entity(row)));
      }
    }
  }

  void restore(EntityStore store, int side) {
    List<StoredType> types = store.types().sparse();
    for (int i = 0; i < types.size(); i++) {
      if (!filled.containsKey(types.get(i))) {
        requireNonNull(types.get(i).sparse()).clear();
      }
    }
    for (int i = 0; i < copies.size(); i++) {
      Copy copy = copies.get(i);
      SparseSet set = requireNonNull(store.types().of(copy.type).sparse());
      if (!copy.isCurrent(set, side)) {
        copy.rows.restore(set);
        for (int row = 0; row < copy.thawed.size(); row++) {
          set.objects()[set.rowOf(copy.rows.entity(row))] = copy.thawed.get(row);
        }
        copy.thawed.clear();
        copy.versions[side] = set.version();
      }
    }
    filled.clear();
  }

  void forget(int side) {
    copies.forEach(copy -> copy.versions[side] = UNKNOWN);
  }

  @Override
  public void close() {
    copies.forEach(copy -> copy.rows.close());
    copies.clear();
  }

  /** Transient objects are shared with the world, and so are those kept from a save. */
  @SuppressWarnings("ReferenceEquality")
  private void freeze(Copy copy, SparseSet set, ObjectValues objects) {
    Class<?> declared = copy.type.valueClass();
    boolean shared = ObjectValues.isTransient(declared) || copy.type.descriptor() == null;
    copy.frozen.clear();
    copy.mutable = false;
    boolean heap = copy.type.storage() == Storage.HEAP;
    for (int row = set.nextRow(0); heap && row >= 0; row = set.nextRow(row + 1)) {
      Object value = requireNonNull(set.objects()[row]);
      Object frozen = shared ? value : objects.freeze(value, declared, sharing);
      copy.mutable |= frozen != value;
      copy.frozen.add(frozen);
    }
  }
}
