package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.value.ArchetypeRecords;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.ComponentDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Spawns one entity from a caller's values. Where they are all records that only need writing into
 * a table, it remembers by their classes where each goes, and needs no {@link Bundle}. That spares
 * storing each value in an old object, which costs a memory fence in G1's write barrier.
 */
public final class RecordSpawner {
  private final EntityStore store;
  private final Spawner spawner;
  private final @Nullable StoredType archetypeTag;
  private final Bundle bundle;
  private final ComponentCursor cursor;
  private final Trie<Plan> plans = new Trie<>();

  /**
   * Where each of the values goes.
   *
   * @param table null if they need a bundle
   * @param writers null for an optional part that is absent
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Plan(
      @Nullable EntityTable table,
      StoredType[] types,
      @Nullable ComponentDescriptor<Object>[] writers,
      int[] firstColumns) {}

  RecordSpawner(EntityStore store, Spawner spawner, @Nullable StoredType archetypeTag) {
    this.store = store;
    this.spawner = spawner;
    this.archetypeTag = archetypeTag;
    this.bundle = new Bundle(store.types());
    this.cursor = new ComponentCursor(new RowPointer(store), true);
  }

  /** Spawns from a record of this spawner's archetype. */
  long spawnArchetype(Object record) {
    StoredType tag = requireNonNull(archetypeTag);
    @Nullable Object[] parts = new Object[tag.parts().length];
    ArchetypeRecords.flatten(requireNonNull(tag.type().archetype()), record, parts);
    return spawnValues(parts);
  }

  /** Spawns from whatever {@link Bundle#add(Object)} takes. The caller has asked the guard. */
  public long spawn(Object[] components) {
    return spawnValues(components);
  }

  private long spawnValues(@Nullable Object[] values) {
    Plan plan = planFor(values);
    EntityTable table = plan.table;
    if (table == null) {
      return spawner.spawn(bundleOf(values));
    }
    @Nullable ComponentDescriptor<Object>[] writers = plan.writers;
    for (int i = 0; i < writers.length; i++) {
      ComponentDescriptor<Object> writer = writers[i];
      if (writer != null) {
        writer.check(requireNonNull(values[i]));
      }
    }
    spawner.reserve(table, StoredType.NONE, 1);
    TableChunk chunk = table.tail();
    cursor.pointer().pointAt(chunk, chunk.size());
    long entity = Spawner.appendEntity(store, table, chunk);
    for (int i = 0; i < writers.length; i++) {
      ComponentDescriptor<Object> writer = writers[i];
      if (writer != null && plan.firstColumns[i] != ComponentCursor.ABSENT) {
        cursor.firstColumn(plan.firstColumns[i]);
        writer.write(cursor, requireNonNull(values[i]));
      }
    }
    if (!store.listeners().isEmpty()) {
      for (StoredType type : plan.types) {
        store.listeners().added(entity, type);
      }
      store.settle();
    }
    return entity;
  }

  private Plan planFor(@Nullable Object[] values) {
    Trie<Plan> node = plans;
    for (Object value : values) {
      node = node.then(value == null ? Void.class : value.getClass());
    }
    if (node.value == null) {
      node.value = plan(values);
    }
    return node.value;
  }

  @SuppressWarnings("unchecked") // The trie has matched the class of each value.
  private Plan plan(@Nullable Object[] values) {
    int given = bundleOf(values).size();
    bundle.addRequirements();
    boolean plain = bundle.size() == given;
    for (Object value : values) {
      plain &= value == null || (value instanceof Record && isPlain(store.types().ofValue(value)));
    }
    EntityTable table = plain ? store.tables().tableOf(bundle.types()) : null;
    var writers =
        (@Nullable ComponentDescriptor<Object>[]) new ComponentDescriptor<?>[values.length];
    int[] firstColumns = new int[values.length];
    for (int i = 0; table != null && i < values.length; i++) {
      Object value = values[i];
      if (value != null) {
        StoredType type = store.types().ofValue(value);
        writers[i] = (ComponentDescriptor<Object>) type.type().descriptor();
        firstColumns[i] =
            type.group().columnCount() == 0 ? ComponentCursor.ABSENT : table.firstColumnOf(type);
      }
    }
    return new Plan(table, bundle.types().toArray(StoredType[]::new), writers, firstColumns);
  }

  static boolean isPlain(StoredType type) {
    return type.type().descriptor() != null && type.sparse() == null && !type.group().isTracked();
  }

  private Bundle bundleOf(@Nullable Object[] values) {
    bundle.clear();
    if (archetypeTag != null) {
      return bundle.addParts(archetypeTag, values);
    }
    for (Object value : values) {
      bundle.add(requireNonNull(value, "A component is null"));
    }
    return bundle;
  }
}
