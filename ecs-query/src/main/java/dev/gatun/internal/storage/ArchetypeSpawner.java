package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.ArchetypeDescriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spawns the records of one archetype. Where it can, it lets generated code write a record into the
 * table's next row, and only then makes that row an entity. The record then reaches no shared code,
 * so the JIT need not allocate it.
 */
public final class ArchetypeSpawner {
  private final EntityStore store;
  private final Spawner spawner;
  private final StoredType tag;
  private final RecordSpawner general;
  private final ArchetypeDescriptor<Object> descriptor;
  private final RowPointer pointer;
  private final ComponentCursor[] cursors;
  private final List<StoredType> types;

  /** Null if some record needs more than writing. */
  private final @Nullable Object view;

  private @Nullable EntityTable table;
  private @Nullable TableChunk tail;

  @SuppressWarnings("unchecked") // Its store passes only records of the archetype.
  ArchetypeSpawner(EntityStore store, Spawner spawner, StoredType tag) {
    this.store = store;
    this.spawner = spawner;
    this.tag = tag;
    this.general = new RecordSpawner(store, spawner, tag);
    this.descriptor =
        (ArchetypeDescriptor<Object>) requireNonNull(tag.type().archetype()).descriptor();
    this.pointer = new RowPointer(store);
    this.cursors = new ComponentCursor[tag.parts().length];
    Arrays.setAll(cursors, _ -> new ComponentCursor(pointer, true));
    this.types = new ArrayList<>(List.of(tag));
    types.addAll(List.of(tag.parts()));
    boolean plain =
        descriptor.parts().stream().noneMatch(ArchetypeDescriptor.Part::optional)
            && Arrays.stream(tag.parts()).allMatch(RecordSpawner::isPlain)
            && types.stream().allMatch(type -> types.containsAll(List.of(type.required())));
    this.view = plain ? descriptor.newView(true, pointer, cursors) : null;
  }

  /** The caller has asked the guard. */
  public long spawn(Object record) {
    Object row = view;
    if (row == null) {
      return general.spawnArchetype(record);
    }
    TableChunk chunk = tail;
    if (chunk == null || !chunk.isPartlyFull() || !store.index().hasRoom()) {
      chunk = makeRoom();
    }
    store.leases().awaitRows(chunk.table());
    store.endViews();
    pointer.start(chunk.size());
    // The general way names a bad value, and lets a record's own accessor change the world.
    return tryWrite(record, row) ? commit(chunk) : general.spawnArchetype(record);
  }

  private boolean tryWrite(Object record, Object row) {
    store.guard().beginIteration(); // Keeps the row free meanwhile.
    try {
      descriptor.write(record, row);
      return true;
    } catch (RuntimeException refused) {
      return false;
    } finally {
      store.guard().endIteration();
    }
  }

  /** Holds all that is rare, since the JIT inlines {@link #spawn} only while its code is short. */
  private TableChunk makeRoom() {
    EntityTable target = table != null ? table : findTable();
    spawner.reserveRoom(target, StoredType.NONE, 1);
    TableChunk chunk = target.tail();
    pointer.pointAt(chunk, 0);
    tail = chunk;
    return chunk;
  }

  private long commit(TableChunk chunk) {
    EntityTable target = EntityTable.of(chunk);
    if (chunk.size() == 0) {
      store.tables().use(target);
    }
    long entity = Spawner.appendEntity(store, target, chunk);
    if (!store.listeners().isEmpty()) {
      announce(entity);
    }
    return entity;
  }

  private void announce(long entity) {
    for (int i = 0; i < types.size(); i++) {
      store.listeners().added(entity, types.get(i));
    }
    store.settle();
  }

  private EntityTable findTable() {
    EntityTable found = store.tables().tableOf(types);
    for (int i = 0; i < cursors.length; i++) {
      cursors[i].firstColumn(found.firstColumnOf(tag.parts()[i]));
    }
    table = found;
    return found;
  }
}
