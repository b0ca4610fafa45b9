package dev.gatun.internal.snapshot;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.SlabAllocator;
import dev.gatun.memory.table.TableCopy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies of a world's tables, in their order. Sides are as in {@link TableCopy}. */
final class TableCopies implements AutoCloseable {
  private final SlabAllocator slabs;

  /** Those in use, then spares. */
  private final List<Copy> copies = new ArrayList<>();

  private final List<EntityTable> targets = new ArrayList<>();
  private int count;

  private static final class Copy {
    final List<ComponentType<?>> types;
    final TableCopy rows;
    final @Nullable EntityTable[] tables = new EntityTable[TableCopy.SIDES];

    Copy(EntityTable table, SlabAllocator slabs) {
      this.types = table.types().stream().<ComponentType<?>>map(StoredType::type).toList();
      this.rows = new TableCopy(slabs);
    }
  }

  TableCopies(Budget budget) {
    this.slabs = new SlabAllocator(budget, null);
  }

  @SuppressWarnings("ReferenceEquality")
  void capture(EntityStore store, int side) {
    List<EntityTable> tables = store.tables().inUse();
    count = tables.size();
    for (int i = 0; i < count; i++) {
      EntityTable table = tables.get(i);
      if (i == copies.size()) {
        copies.add(new Copy(table, slabs));
      } else if (copies.get(i).tables[side] != table) {
        copies.set(i, new Copy(table, slabs)).rows.free();
      }
      copies.get(i).tables[side] = table;
      copies.get(i).rows.capture(table, side);
    }
  }

  void prepare(EntityStore store, int side) {
    targets.clear();
    for (int i = 0; i < count; i++) {
      Copy copy = copies.get(i);
      EntityTable table = copy.tables[side];
      if (table == null) {
        table = store.tables().tableOf(copy.types.stream().map(store.types()::of).toList());
        copy.tables[side] = table;
      }
      targets.add(table);
      copy.rows.reserve(table);
    }
  }

  /** Marks the slots of the entities to which the prepared restore gives another value. */
  void markDifferences(EntityStore store, StoredType type, int side, BitSet slots) {
    for (int i = 0; i < count; i++) {
      copies.get(i).rows.markDifferences(targets.get(i), type.id(), store.index(), side, slots);
    }
  }

  /** Gives back the room that a refused restore had made. */
  void abandon() {
    targets.forEach(table -> table.releaseSpares(0));
    targets.clear();
  }

  void restore(EntityStore store, int side) {
    store.tables().useOnly(targets);
    for (int i = 0; i < count; i++) {
      copies.get(i).rows.restore(targets.get(i), store.index(), side);
    }
    targets.clear();
  }

  void forget(int side) {
    for (Copy copy : copies) {
      copy.tables[side] = null;
      copy.rows.forget(side);
    }
  }

  @Override
  public void close() {
    copies.clear();
    slabs.close();
  }
}
