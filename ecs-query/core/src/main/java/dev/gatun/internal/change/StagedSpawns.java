package dev.gatun.internal.change;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.change.Spawner.Recipe;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.TableChunk;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Like spawns whose records are in the free rows of a chunk already, and which become entities
 * together. They get the ids and rows that they would have got one by one. Nothing else may spawn
 * or despawn until they are committed.
 */
public final class StagedSpawns {
  /** The ids are looked up in advance, so a larger batch would waste more of that. */
  private static final int MOST = 64;

  private final EntityStore store;
  private final Spawner spawner;
  private final Predicate<EntityTable> mayWait;
  private final long[] ids = new long[MOST];
  private @Nullable Recipe recipe;
  private @Nullable TableChunk tail;
  private int firstRow;
  private int count;
  private int room;

  /** {@code mayWait} says whether it would go unnoticed that a table's newborns are missing. */
  public StagedSpawns(EntityStore store, Spawner spawner, Predicate<EntityTable> mayWait) {
    this.store = store;
    this.spawner = spawner;
    this.mayWait = mayWait;
  }

  /**
   * Returns the id that a spawn will have. If it cannot wait, commits the others and returns none.
   */
  @SuppressWarnings("ReferenceEquality")
  public long add(Object[] components) {
    Recipe wanted = spawner.recipeOf(components);
    if ((wanted != recipe || count == room) && !start(wanted)) {
      return Entities.NONE;
    }
    wanted.entry.pointer.start(firstRow + count);
    if (!spawner.tryWrite(wanted, components)) {
      commit();
      return Entities.NONE;
    }
    return ids[count++];
  }

  public void commit() {
    if (count > 0) {
      store.endViews();
      requireNonNull(recipe).entry.spawn(requireNonNull(tail), ids, count);
    }
    count = 0;
    room = 0;
  }

  /** A batch is twice as long as the last, so kinds that alternate look up few ids in vain. */
  @SuppressWarnings("ReferenceEquality")
  private boolean start(Recipe wanted) {
    int size = Math.clamp(2L * Math.max(count, wanted == recipe ? room : 0), 2, MOST);
    commit();
    TableChunk free =
        wanted.defaults.length == 0
                && store.listeners().isEmpty()
                && mayWait.test(wanted.entry.target())
            ? spawner.nextRow(wanted)
            : null;
    if (free == null) {
      return false;
    }
    recipe = wanted;
    tail = free;
    firstRow = free.size();
    room = Math.min(size, Math.min(free.room(), store.index().room()));
    store.index().nextEntities(ids, room);
    return true;
  }
}
