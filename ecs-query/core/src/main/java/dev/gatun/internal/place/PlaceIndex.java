package dev.gatun.internal.place;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.error.SpaceError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.StructureListener;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.space.Space;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an {@link Occupancy} in step with one component. While it is, it listens for changes to
 * single entities. Once the component may have been written in place, it stops listening, so that
 * commands go in batches again, and is rebuilt when it is next used.
 */
final class PlaceIndex implements StructureListener {
  /** Beyond so many changed entities and a quarter of all slots, a rebuild is cheaper. */
  private static final int FEW = 64;

  private static final int BLOCK = 256;

  final PlaceSpec spec;
  final Space space;
  final @Nullable Class<?> groupClass;
  private final EntityStore store;
  private final StoredType type;
  private final StoredType disabled;
  private final StoredType prefab;
  private final IntField cell;
  private final @Nullable IntField group;
  private final int groups;
  private final long[] blockEntities = new long[BLOCK];
  private final int[] blockCells = new int[BLOCK];
  private final int[] blockGroups = new int[BLOCK];
  private @Nullable Occupancy occupancy;
  private WorldPlaces.@Nullable Turns turns;
  private boolean listening;
  private boolean stale = true;

  /** The slots of the entities that have changed since it was last used. */
  private int[] changed = new int[FEW];

  private int changes;

  /** Where a field of four bytes is among a component's columns. */
  private record IntField(int column, int offset, int stride) {
    static IntField of(StoredType type, int field) {
      boolean split = type.type().storage() == Storage.SPLIT;
      int column = split ? field : 0;
      int offset = split ? 0 : type.type().layout().fields().get(field).offset();
      return new IntField(column, offset, type.group().stride(column));
    }

    long at(TableChunk chunk, int firstColumn, int row) {
      return chunk.offsets()[firstColumn + column] + offset + (long) row * stride;
    }

    void read(TableChunk chunk, int firstColumn, int first, int[] into, int rows) {
      long start = at(chunk, firstColumn, first);
      if (stride == Integer.BYTES) {
        MemorySegment.copy(chunk.memory(), JAVA_INT_UNALIGNED, start, into, 0, rows);
        return;
      }
      for (int row = 0; row < rows; row++) {
        into[row] = Segments.getInt(chunk.memory(), start + (long) row * stride);
      }
    }
  }

  PlaceIndex(EntityStore store, PlaceSpec spec) {
    this.store = store;
    this.spec = spec;
    this.space = spec.space();
    this.groupClass = spec.groupClass();
    this.groups = spec.groups();
    this.type = store.types().of(spec.type());
    this.disabled = store.types().of(Disabled.class);
    this.prefab = store.types().of(Prefab.class);
    this.cell = IntField.of(type, spec.cellField());
    this.group = groups == 0 ? null : IntField.of(type, spec.groupField());
  }

  /** Returns the occupancy as it was after the last {@link #refresh} and the moves since. */
  Occupancy occupancy() {
    return requireNonNull(occupancy);
  }

  /** Catches up, or throws if the components do not fit the places. Readers may call it at once. */
  synchronized void refresh() {
    if (stale || type.isWrittenInPlace()) {
      rebuild();
    } else if (changes > 0) {
      catchUp();
    }
  }

  void beginTurns(WorldPlaces.Turns run) {
    turns = run;
    listen(false);
  }

  void spawned(long entity) {
    long location = store.index().locate(entity);
    if (isPlaced(EntityTable.of(store.index().chunk(location)))) {
      boolean wasStale = stale;
      stale = true;
      occupancy().reserve(store.index().slotCount());
      reindex(entity, location);
      stale = wasStale;
    }
  }

  boolean despawning(long entity, boolean certain) {
    boolean isIn = occupancy().cellOf(entity) != Space.NONE;
    if (isIn) {
      occupancy().removeSlot(Entities.index(entity));
      if (!certain) {
        changed(entity, type);
      }
    }
    return isIn;
  }

  /** Returns whether an entity has left its cell for a despawn that waits. */
  boolean isLeaving(long entity) {
    return turns != null && occupancy().cellOf(entity) == Space.NONE && turns.isDespawning(entity);
  }

  void listen() {
    listen(!stale);
  }

  void endTurns() {
    turns = null;
    listen();
  }

  /** Writes an entity's cell, which has room, and follows that. */
  void move(long entity, int to, long stamp) {
    long location = locate(entity);
    write(location, cell, to, stamp);
    if (to != Space.NONE && occupancy().cellOf(entity) != Space.NONE) {
      occupancy().move(entity, to);
    } else {
      reindex(entity, location);
    }
  }

  void regroup(long entity, int to, long stamp) {
    long location = locate(entity);
    write(location, requireNonNull(group), to, stamp);
    reindex(entity, location);
  }

  /** Returns where an entity's row is, or throws if it is dead or lacks the component. */
  long locate(long entity) {
    long location = store.locate(entity);
    if (!EntityTable.of(store.index().chunk(location)).has(type)) {
      throw store.absent(entity, type);
    }
    return location;
  }

  /** Stops listening, and has the next use rebuild. */
  void invalidate() {
    stale = true;
    changes = 0;
    listen(false);
  }

  @Override
  public void added(long entity, StoredType other) {
    changed(entity, other);
  }

  @Override
  public void replaced(long entity, StoredType other) {
    changed(entity, other);
  }

  @Override
  public void removing(long entity, StoredType other) {
    changed(entity, other);
  }

  @Override
  public void complete() {
    if (stale || type.isWrittenInPlace()) {
      invalidate();
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void changed(long entity, StoredType other) {
    if (stale || (other != type && other != disabled && other != prefab)) {
      return;
    }
    if (changes == changed.length) {
      if (changes > store.index().slotCount() / 4) {
        stale = true;
        return;
      }
      changed = Arrays.copyOf(changed, 2 * changes);
    }
    changed[changes++] = Entities.index(entity);
  }

  private void rebuild() {
    if (store.guard().isWriting(type)) {
      throw WorldError.UNDECLARED_ACCESS.exception(
          "The places of %s are used in a loop that may write it. Let the query read %1$s, and move entities through their places."
              .formatted(type));
    }
    invalidate();
    // A write through a view from before now would go unnoticed.
    store.endWrites();
    type.forgetWritesInPlace();
    Occupancy cells = emptied();
    for (EntityTable table : store.tables().inUse()) {
      for (int i = 0; isPlaced(table) && i < table.chunkCount(); i++) {
        addRows(cells, table.chunk(i), 0, table.chunk(i).size());
      }
    }
    stale = false;
    listen(true);
  }

  /** All leave before any arrives, or two that changed places would not fit. */
  private void catchUp() {
    Occupancy cells = occupancy();
    stale = true;
    cells.reserve(store.index().slotCount());
    for (int i = 0; i < changes; i++) {
      cells.removeSlot(changed[i]);
    }
    for (int i = 0; i < changes; i++) {
      long entity = store.index().entityAt(changed[i]);
      long location = store.index().locate(entity);
      if (location != EntityIndex.NOWHERE) {
        reindex(entity, location);
      }
    }
    changes = 0;
    stale = false;
  }

  private Occupancy emptied() {
    long bytes = Occupancy.bytesOf(space.cells(), spec.capacity(), groups);
    try {
      if (occupancy != null) {
        occupancy.clear();
      } else if (bytes < Runtime.getRuntime().maxMemory()) {
        occupancy = new Occupancy(space, spec.capacity(), groups);
      } else {
        throw noHeap(bytes);
      }
      occupancy.reserve(store.index().slotCount());
      return occupancy;
    } catch (OutOfMemoryError e) {
      throw noHeap(bytes);
    }
  }

  private void reindex(long entity, long location) {
    TableChunk chunk = store.index().chunk(location);
    occupancy().removeSlot(Entities.index(entity));
    if (isPlaced(EntityTable.of(chunk)) && (turns == null || !turns.isDespawning(entity))) {
      int row = EntityIndex.row(location);
      addRows(occupancy(), chunk, row, row + 1);
    }
  }

  /** Copies a block of each column to the heap first, where reading it takes few instructions. */
  private void addRows(Occupancy cells, TableChunk chunk, int from, int to) {
    int firstColumn = EntityTable.of(chunk).firstColumnOf(type);
    for (int row = from; row < to; row += BLOCK) {
      int rows = Math.min(BLOCK, to - row);
      MemorySegment.copy(
          chunk.memory(), JAVA_LONG_UNALIGNED, (long) row * Long.BYTES, blockEntities, 0, rows);
      cell.read(chunk, firstColumn, row, blockCells, rows);
      if (group != null) {
        group.read(chunk, firstColumn, row, blockGroups, rows);
      }
      int added = cells.addAll(blockEntities, blockCells, blockGroups, rows);
      if (added < rows) {
        throw misfit(blockEntities[added], blockCells[added]);
      }
    }
  }

  private void write(long location, IntField field, int value, long stamp) {
    TableChunk chunk = store.index().chunk(location);
    int row = EntityIndex.row(location);
    int firstColumn = EntityTable.of(chunk).firstColumnOf(type);
    store.grantAnnouncedWrite(chunk, type, stamp);
    long offset = field.at(chunk, firstColumn, row);
    Segments.setInt(chunk.memory(), offset, value);
    if (turns != null) {
      turns.written(chunk, row, offset, value);
    }
    if (type.group().isTracked()) {
      long stamps = chunk.offsets()[firstColumn + type.group().changedColumn()];
      Segments.setLong(chunk.memory(), stamps + (long) row * Long.BYTES, stamp);
    }
  }

  boolean isPlaced(EntityTable table) {
    return table.has(type) && !table.has(disabled) && !table.has(prefab);
  }

  private void listen(boolean wanted) {
    if (listening != wanted) {
      listening = wanted;
      store.listeners().follow(this, wanted, type, disabled, prefab);
    }
  }

  private GatunException misfit(long entity, int at) {
    if (!space.contains(at)) {
      return SpaceError.NO_SUCH_CELL.exception(
          "The %s of entity %s names the cell %s, but the space is %s. Give 0 to %s, or Space.NONE."
              .formatted(type, Entities.format(entity), at, space, space.cells() - 1));
    }
    return SpaceError.CELL_OVERFULL.exception(
        "The %s of entity %s names the cell %s, which holds %s and is full with %s. Mend it with world.set or world.despawn. Only a move through the places checks for room first."
            .formatted(
                type,
                Entities.format(entity),
                at,
                spec.capacity(),
                Entities.format(occupancy().least(at))));
  }

  private GatunException noHeap(long bytes) {
    return MemoryError.OUT_OF_MEMORY.exception(
        "The places of %s need %s bytes of heap for a %s space. Use fewer cells, or a larger heap."
            .formatted(type, bytes, space));
  }
}
