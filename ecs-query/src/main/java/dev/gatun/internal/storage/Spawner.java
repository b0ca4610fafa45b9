package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.WorldError;
import dev.gatun.memory.Storage;
import dev.gatun.memory.table.Table;
import dev.gatun.memory.table.TableChunk;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Creates entities. All that can fail comes first, so that a refused spawn changes nothing. */
public final class Spawner {
  private final EntityStore store;
  private final ValueWriter writer;
  private final Trie<Recipe> recipes = new Trie<>();
  private final Map<StoredType, ArchetypeSpawner> byArchetype = new HashMap<>();

  /** Where a list of types goes. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Recipe(EntityTable table, StoredType[] sparse) {}

  public Spawner(EntityStore store) {
    this.store = store;
    this.writer = new ValueWriter(store);
  }

  /** Fills in a run of rows of a bulk spawn. */
  @FunctionalInterface
  public interface RowInitializer {
    void initialize(TableChunk chunk, int fromRow, int toRow, int firstIndex);
  }

  /** Returns a spawner for loose values. */
  public RecordSpawner ofValues() {
    return new RecordSpawner(store, this, null);
  }

  /** Returns the spawner for the records of an archetype. */
  public ArchetypeSpawner ofArchetype(StoredType tag) {
    return byArchetype.computeIfAbsent(tag, _ -> new ArchetypeSpawner(store, this, tag));
  }

  /** The caller has checked that a structural change is allowed. */
  public long spawn(Bundle bundle) {
    bundle.addRequirements();
    for (int i = 0; i < bundle.size(); i++) {
      var _ = bundle.resolve(i);
    }
    Recipe recipe = recipeFor(bundle);
    EntityTable table = recipe.table;
    reserve(table, recipe.sparse, 1);
    TableChunk chunk = table.tail();
    int row = chunk.size();
    long entity = appendEntity(store, table, chunk);
    for (int i = 0; i < bundle.size(); i++) {
      writer.initialize(bundle.type(i), bundle.resolve(i), entity, chunk, row);
    }
    if (!store.listeners().isEmpty()) {
      announce(bundle, entity);
      store.settle();
    }
    return entity;
  }

  /** The bundle must be the call's own, as the initializer may call the world. */
  public void spawnMany(int count, Bundle bundle, @Nullable RowInitializer initializer) {
    if (count < 0) {
      throw WorldError.BAD_ARGUMENT.exception(
          "Cannot spawn %s entities. Give zero or more.".formatted(count));
    }
    bundle.addRequirements();
    Recipe recipe = recipeFor(bundle);
    EntityTable table = recipe.table;
    if (count == 0) {
      return;
    }
    store.budget().checkPossible((table.rowBytes() + Long.BYTES) * count, count + " entities");
    for (int i = 0; i < bundle.size(); i++) {
      if (bundle.isDefault(i)) {
        // A default that is refused must not use up ids.
        var _ = bundle.type(i).defaultValue();
      }
    }
    int tablesBefore = store.tables().inUse().size();
    int rowsBefore = table.size();
    reserve(table, recipe.sparse, count);
    store.beginIteration();
    try {
      fill(count, bundle, table, initializer);
      if (!store.listeners().isEmpty()) {
        forEachEntity(table, rowsBefore, entity -> announce(bundle, entity));
      }
    } catch (RuntimeException | Error e) {
      forEachEntity(table, rowsBefore, this::discard);
      table.truncate(rowsBefore);
      store.tables().truncate(tablesBefore);
      store.endViews();
      throw e;
    } finally {
      store.endIteration();
    }
  }

  private void fill(
      int count, Bundle bundle, EntityTable table, @Nullable RowInitializer initializer) {
    for (int done = 0; done < count; ) {
      TableChunk chunk = table.tail();
      int rows = Math.min(count - done, chunk.capacity() - chunk.size());
      int first = table.append(chunk, rows);
      store.index().createRows(chunk, first, first + rows);
      chunk.markSpawned(store.stamp());
      for (int i = 0; i < bundle.size(); i++) {
        fillComponent(bundle, i, chunk, first, rows);
      }
      if (initializer != null) {
        initializer.initialize(chunk, first, first + rows, done);
      }
      done += rows;
    }
  }

  private void fillComponent(Bundle bundle, int index, TableChunk chunk, int first, int rows) {
    StoredType type = bundle.type(index);
    if (type.sparse() == null) {
      writer.initializeRows(type, bundle.resolve(index), chunk, first, rows);
      return;
    }
    boolean copies = type.type().storage() == Storage.HEAP && type.type().descriptor() != null;
    for (int row = first; row < first + rows; row++) {
      Object value = bundle.isDefault(index) ? type.defaultValue() : bundle.resolve(index);
      if (copies && !bundle.isDefault(index)) {
        value = store.objects().copy(value, type.type().valueClass());
      }
      writer.initialize(type, value, chunk.entity(row), chunk, row);
    }
  }

  void reserve(EntityTable table, StoredType[] sparse, int count) {
    reserveRoom(table, sparse, count);
    store.tables().use(table);
  }

  /** Leaves the order of the tables alone, for a spawn that may still be refused. */
  void reserveRoom(EntityTable table, StoredType[] sparse, int count) {
    store.leases().awaitRows(table);
    int indexLimit = store.index().slotsFor(count);
    try {
      // The table comes first, as only its memory can be given back.
      table.reserve(count);
      store.index().reserveSlots(indexLimit);
      for (StoredType type : sparse) {
        requireNonNull(type.sparse()).reserve(count, indexLimit);
      }
    } catch (RuntimeException e) {
      table.releaseSpares(0);
      store.slabs().trim();
      throw e;
    }
    store.endViews();
  }

  private void announce(Bundle bundle, long entity) {
    for (int i = 0; i < bundle.size(); i++) {
      store.listeners().added(entity, bundle.type(i));
    }
  }

  private void discard(long entity) {
    store.types().sets().removeAll(entity);
    store.index().destroy(entity);
  }

  /**
   * Returns a new entity in a reserved row of the table's tail, whose values are not yet written.
   */
  static long appendEntity(EntityStore store, EntityTable table, TableChunk tail) {
    int row = table.append(tail, 1);
    long entity = store.index().create(tail, row);
    tail.setEntity(row, entity);
    tail.markSpawned(store.stamp());
    return entity;
  }

  /** Visits a table's entities, but for the first {@code skipped}. */
  public static void forEachEntity(Table table, int skipped, LongConsumer action) {
    for (int i = 0; i < table.chunkCount(); i++) {
      TableChunk chunk = table.chunk(i);
      for (int row = skipped; row < chunk.size(); row++) {
        action.accept(chunk.entity(row));
      }
      skipped = Math.max(0, skipped - chunk.size());
    }
  }

  private Recipe recipeFor(Bundle bundle) {
    Trie<Recipe> node = recipes;
    for (int i = 0; i < bundle.size(); i++) {
      node = node.then(bundle.type(i));
    }
    if (node.value == null) {
      node.value =
          new Recipe(
              store.tables().tableOf(bundle.types()),
              bundle.types().stream()
                  .filter(type -> type.sparse() != null)
                  .toArray(StoredType[]::new));
    }
    return node.value;
  }
}
