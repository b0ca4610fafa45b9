package dev.gatun.internal.place;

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
  private @Nullable Occupancy occupancy;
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

  /** Catches up after a change on the thread that holds the world. */
  void follow() {
    if (changes > 0 || stale || type.isWrittenInPlace()) {
      refresh();
    }
  }

  /**
   * Takes out an entity whose despawn waits. If that is refused, {@link #recheck} brings it back.
   */
  void hide(long entity) {
    if (occupancy().cellOf(entity) != Space.NONE) {
      occupancy().removeSlot(Entities.index(entity));
    }
  }

  void recheck(long entity) {
    changed(entity, type);
  }

  /** Writes an entity's cell, which has room, and follows that. */
  void move(long entity, int to, long stamp) {
    long location = locate(entity);
    write(location, cell, to, stamp);
    reindex(entity, location);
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
        occupancy = new Occupancy(space.cells(), spec.capacity(), groups);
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
    if (isPlaced(EntityTable.of(chunk))) {
      int row = EntityIndex.row(location);
      addRows(occupancy(), chunk, row, row + 1);
    }
  }

  private void addRows(Occupancy cells, TableChunk chunk, int from, int to) {
    MemorySegment memory = Segments.pin(chunk.memory());
    int firstColumn = EntityTable.of(chunk).firstColumnOf(type);
    long cellsStart = cell.at(chunk, firstColumn, 0);
    long groupsStart = group == null ? 0 : group.at(chunk, firstColumn, 0);
    long stride = cell.stride();
    Tally all = cells.tally(Occupancy.ANY);
    int count = space.cells();
    for (int row = from; row < to; row++) {
      long entity = Segments.getLong(memory, (long) row * Long.BYTES);
      int at = Segments.getInt(memory, cellsStart + row * stride);
      int ordinal = groups == 0 ? 0 : Segments.getInt(memory, groupsStart + row * stride);
      if (at >= 0 && at < count && all.get(at) < spec.capacity()) {
        cells.add(entity, at, ordinal);
      } else if (at != Space.NONE) {
        throw misfit(entity, at);
      }
    }
  }

  private void write(long location, IntField field, int value, long stamp) {
    TableChunk chunk = store.index().chunk(location);
    int row = EntityIndex.row(location);
    int firstColumn = EntityTable.of(chunk).firstColumnOf(type);
    store.grantAnnouncedWrite(chunk, type, stamp);
    Segments.setInt(chunk.memory(), field.at(chunk, firstColumn, row), value);
    if (type.group().isTracked()) {
      long stamps = chunk.offsets()[firstColumn + type.group().changedColumn()];
      Segments.setLong(chunk.memory(), stamps + (long) row * Long.BYTES, stamp);
    }
  }

  private boolean isPlaced(EntityTable table) {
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
        "The %s of entity %s names the cell %s, which holds %s and is full with %s. Set another cell; only a move through the places checks first."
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
