package dev.gatun.internal.change;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.CallCache;
import dev.gatun.internal.value.OpenTable;
import dev.gatun.internal.value.RecordWriter;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Creates entities. All that can fail comes first, so that a refused spawn changes nothing. Callers
 * check the guard.
 */
public final class Spawner {
  private final EntityStore store;
  private final Transitions transitions;
  private final ValueWriters writers;
  private final Bundle given;
  private final CallCache<Recipe> byCall = new CallCache<>();
  private final OpenTable<Recipe> byTypes = new OpenTable<>();
  private boolean givenInUse;

  public Spawner(EntityStore store, Transitions transitions, ValueWriters writers) {
    this.store = store;
    this.transitions = transitions;
    this.writers = writers;
    this.given = new Bundle(store.types());
  }

  /** Fills in a run of new rows. */
  @FunctionalInterface
  public interface RowInitializer {
    void initialize(TableChunk chunk, int fromRow, int toRow, int firstIndex);
  }

  /** Returns the recipe for whatever {@link Bundle#add(Object)} takes. */
  public Recipe recipeOf(Object... components) {
    Recipe known = byCall.get(components);
    return known != null ? known : learn(components);
  }

  /** Returns the recipe for a bundle, to which it adds what the components require. */
  public Recipe recipeOf(Bundle bundle) {
    bundle.addRequirements();
    int hash = bundle.hashOfTypes();
    for (int slot = hash; ; slot++) {
      Recipe known = byTypes.at(slot);
      if (known == null) {
        return byTypes.add(hash, new Recipe(store, transitions.into(bundle.types()), bundle, null));
      } else if (bundle.hasTypes(known.types)) {
        return known;
      }
    }
  }

  /** Spawns from whatever {@link Bundle#add(Object)} takes. */
  public long spawn(Object[] components) {
    Recipe recipe = recipeOf(components);
    TableChunk tail = nextRow(recipe);
    if (tail != null) {
      boolean written = true;
      for (int i = 0; written && i < components.length; i++) {
        written = tryWrite(recipe.writers[i], components[i]);
      }
      if (written) {
        return commit(recipe, tail);
      }
    }
    return spawnChecked(components);
  }

  /** Spawns from one record, which reaches no array, so that the JIT need not allocate it. */
  public long spawn(Recipe recipe, Object record) {
    TableChunk tail = nextRow(recipe);
    return tail != null && tryWrite(recipe.writers[0], record)
        ? commit(recipe, tail)
        : spawnChecked(record);
  }

  /** This way names a bad value, and lets a record's own accessor change the world. */
  public long spawn(Bundle bundle) {
    bundle.addRequirements();
    for (int i = 0; i < bundle.size(); i++) {
      var _ = bundle.resolve(i);
    }
    Recipe recipe = recipeOf(bundle);
    reserve(recipe, 1);
    return spawnReserved(recipe, bundle, recipe.entry.target().tail());
  }

  /** Spawns from the command that starts at an offset. */
  public long spawn(Recipe recipe, PackedRow values, MemorySegment commands, long command) {
    reserve(recipe, 1);
    TableChunk tail = recipe.entry.target().tail();
    values.copy(commands, command, tail, tail.size());
    return announce(recipe, recipe.entry.spawn(tail));
  }

  /**
   * Spawns some of a batch by column, as if one by one, and returns how many: at least one. They
   * take the last rows of {@link #lastChunk}. Only the first may allocate, so memory runs out where
   * it would have.
   *
   * @param bundle the recipe's types, none on the heap, with packed values or resolved defaults
   */
  public int spawnBatch(Recipe recipe, Bundle bundle, int most) {
    reserve(recipe, 1);
    TableChunk tail = recipe.entry.target().tail();
    int rows = most > 1 ? Math.min(Math.min(most, tail.room()), store.index().room()) : 1;
    for (StoredType type : recipe.sparse) {
      int room = requireNonNull(type.sparse()).room(store.index().slotsFor(rows));
      rows = type.isWatched() ? 1 : Math.clamp(room, 1, rows);
    }
    if (rows == 1 || recipe.entry.isWatched()) {
      var _ = spawnReserved(recipe, bundle, tail);
      return 1;
    }
    int first = recipe.entry.spawn(tail, rows);
    for (int i = 0; i < bundle.size(); i++) {
      writers.of(bundle.type(i)).initializeRows(bundle.resolve(i), tail, first, rows);
    }
    return rows;
  }

  /** Returns the chunk with the entity that a recipe has spawned last. */
  public static TableChunk lastChunk(Recipe recipe) {
    return recipe.entry.target().last();
  }

  /** The bundle must be the call's own, as the initializer may call the world. */
  public void spawnMany(int count, Bundle bundle, @Nullable RowInitializer initializer) {
    if (count < 0) {
      throw WorldError.BAD_ARGUMENT.exception(
          "Cannot spawn %s entities. Give zero or more.".formatted(count));
    }
    Recipe recipe = recipeOf(bundle);
    EntityTable table = recipe.entry.target();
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
    reserve(recipe, count);
    store.beginIteration();
    try {
      fill(count, recipe, bundle, initializer);
      if (!store.listeners().isEmpty()) {
        table.forEachEntity(rowsBefore, entity -> announce(recipe, entity));
      }
    } catch (RuntimeException | Error e) {
      table.forEachEntity(rowsBefore, recipe.entry::end);
      table.truncate(rowsBefore);
      store.tables().truncate(tablesBefore);
      store.endViews();
      throw e;
    } finally {
      store.endIteration();
    }
  }

  /** A record's accessor or an observer may spawn meanwhile, and then needs a bundle of its own. */
  private long spawnChecked(Object... components) {
    boolean nested = givenInUse;
    givenInUse = true;
    try {
      return spawn((nested ? new Bundle(store.types()) : given.clear()).addAll(components));
    } finally {
      givenInUse = nested;
    }
  }

  private long spawnReserved(Recipe recipe, Bundle bundle, TableChunk tail) {
    int row = tail.size();
    long entity = recipe.entry.spawn(tail);
    for (int i = 0; i < bundle.size(); i++) {
      writers.of(bundle.type(i)).initialize(bundle.resolve(i), entity, tail, row);
    }
    return announce(recipe, entity);
  }

  private Recipe learn(Object[] components) {
    // It goes by the types alone, since reading a record runs the program's code.
    Bundle bundle = new Bundle(store.types());
    for (Object component : components) {
      bundle.addDefault(store.types().ofValue(component));
    }
    bundle.addRequirements();
    Transition entry = transitions.into(bundle.types());
    return byCall.put(components, new Recipe(store, entry, bundle, components));
  }

  /**
   * Points a recipe's writers at a free row, and returns its chunk. It returns null where memory
   * must be reserved, since values are checked before that.
   */
  private @Nullable TableChunk nextRow(Recipe recipe) {
    TableChunk tail = recipe.tail;
    if (tail == null || !tail.isPartlyFull()) {
      tail = findTail(recipe);
    }
    if (tail == null || store.index().room() == 0) {
      return null;
    }
    store.leases().awaitRows(tail.table());
    recipe.pointer.start(tail.size());
    return tail;
  }

  /** Holds all that is rare, since the JIT inlines a spawn only while its code is short. */
  private static @Nullable TableChunk findTail(Recipe recipe) {
    if (!recipe.writesRecords) {
      return null;
    }
    for (StoredType type : recipe.defaults) {
      var _ = type.defaultValue();
    }
    EntityTable table = recipe.entry.target();
    if (!table.hasRoom()) {
      return null;
    }
    TableChunk tail = table.tail();
    recipe.pointer.pointAt(tail, 0);
    recipe.tail = tail;
    return tail;
  }

  private boolean tryWrite(@Nullable RecordWriter records, Object record) {
    store.guard().beginIteration(); // Keeps the row free meanwhile.
    try {
      if (records != null) {
        records.write(record);
      }
      return true;
    } catch (RuntimeException refused) {
      return false;
    } finally {
      store.guard().endIteration();
    }
  }

  /** Makes an entity of the row that was written. */
  private long commit(Recipe recipe, TableChunk tail) {
    for (StoredType type : recipe.defaults) {
      writers.of(type).initialize(type.defaultValue(), Entities.NONE, tail, tail.size());
    }
    store.endViews();
    return announce(recipe, recipe.entry.spawn(tail));
  }

  private void fill(int count, Recipe recipe, Bundle bundle, @Nullable RowInitializer initializer) {
    for (int done = 0; done < count; ) {
      TableChunk tail = recipe.entry.target().tail();
      int rows = Math.min(count - done, tail.room());
      int first = recipe.entry.spawn(tail, rows);
      for (int i = 0; i < bundle.size(); i++) {
        if (bundle.type(i).type().storage() == Storage.HEAP) {
          fillObjects(bundle, i, tail, first, rows);
        } else {
          writers.of(bundle.type(i)).initializeRows(bundle.resolve(i), tail, first, rows);
        }
      }
      if (initializer != null) {
        initializer.initialize(tail, first, first + rows, done);
      }
      done += rows;
    }
  }

  /** No two entities may share mutable data. */
  private void fillObjects(Bundle bundle, int index, TableChunk chunk, int first, int rows) {
    StoredType type = bundle.type(index);
    for (int row = first; row < first + rows; row++) {
      Object value = bundle.isDefault(index) ? type.defaultValue() : bundle.resolve(index);
      if (type.type().descriptor() != null && !bundle.isDefault(index)) {
        value = store.objects().copy(value, type.type().valueClass());
      }
      writers.of(type).initialize(value, chunk.entity(row), chunk, row);
    }
  }

  private void reserve(Recipe recipe, int count) {
    int indexLimit = store.index().slotsFor(count);
    try {
      // The table comes first, as only its memory can be given back.
      recipe.entry.reserve(count);
      store.index().reserveSlots(indexLimit);
      for (StoredType type : recipe.sparse) {
        requireNonNull(type.sparse()).reserve(count, indexLimit);
      }
    } catch (RuntimeException e) {
      recipe.entry.target().releaseSpares(0);
      store.slabs().trim();
      throw e;
    }
    store.endViews();
  }

  private long announce(Recipe recipe, long entity) {
    if (!store.listeners().isEmpty()) {
      for (StoredType type : recipe.types) {
        store.listeners().added(entity, type);
      }
      store.settle();
    }
    return entity;
  }
}
