package dev.gatun.internal.storage;

import dev.gatun.memory.table.ChunkPool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A world's tables. A table comes into use, and takes its place in the order of iteration, when it
 * gets its first entity, so that neither caches nor refused calls affect that order.
 */
public final class Tables {
  private final ChunkPool pool;
  private final Map<List<StoredType>, EntityTable> byTypes = new HashMap<>();
  private final List<EntityTable> inUse = new ArrayList<>();
  private int reorderings;

  Tables(ChunkPool pool) {
    this.pool = pool;
  }

  /** Returns the tables in use, in order. Never change the list. */
  public List<EntityTable> inUse() {
    return inUse;
  }

  /** Returns how often {@link #inUse} has changed other than by growing. */
  public int reorderings() {
    return reorderings;
  }

  /** Returns the table for those of the types that are stored in tables. */
  public EntityTable tableOf(Collection<StoredType> types) {
    List<StoredType> key =
        types.stream()
            .filter(type -> type.sparse() == null)
            .distinct()
            .sorted(StoredType.BY_STABLE_ID)
            .toList();
    return byTypes.computeIfAbsent(key, sorted -> new EntityTable(pool, sorted));
  }

  public void use(EntityTable table) {
    if (table.order < 0) {
      table.order = inUse.size();
      inUse.add(table);
    }
  }

  /** Takes the tables after the first {@code count} out of use. They must be empty. */
  public void truncate(int count) {
    while (inUse.size() > count) {
      EntityTable table = inUse.removeLast();
      assert table.size() == 0;
      table.order = -1;
      reorderings++;
    }
  }

  /** Makes exactly these the tables in use, in this order, and empties the others. */
  @SuppressWarnings("ReferenceEquality")
  public void useOnly(List<EntityTable> tables) {
    int same = 0;
    while (same < Math.min(tables.size(), inUse.size()) && tables.get(same) == inUse.get(same)) {
      same++;
    }
    if (same < inUse.size()) {
      reorderings++;
    }
    for (int i = same; i < inUse.size(); i++) {
      inUse.get(i).order = -1;
    }
    for (int i = same; i < tables.size(); i++) {
      tables.get(i).order = i;
    }
    while (inUse.size() > same) {
      EntityTable table = inUse.removeLast();
      if (table.order < 0) {
        table.truncate(0);
      }
    }
    for (int i = same; i < tables.size(); i++) {
      inUse.add(tables.get(i));
    }
  }

  void releaseSpares() {
    byTypes.values().forEach(table -> table.releaseSpares(0));
  }
}
