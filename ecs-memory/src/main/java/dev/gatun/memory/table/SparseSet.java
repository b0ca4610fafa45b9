package dev.gatun.memory.table;

import dev.gatun.memory.Entities;
import dev.gatun.memory.Limits;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One component's values outside the tables: dense rows, and a map from entity index to row. Both
 * grow with the rows, and not with the world.
 *
 * <p>The rows have the same form as a chunk, with the entities in column 0 and the group's columns
 * after it, so that the same views read both. Unlike a chunk they move when they grow.
 */
public final class SparseSet implements AutoCloseable {
  public static final int FIRST_COLUMN = 1;

  private static final Object[] NO_OBJECTS = {};

  /** A row's place in its entity's ring: the numbers of the sets before and after. */
  private static final int LINK_BYTES = 2 * Integer.BYTES;

  private final SparseSets sets;
  private final int number;
  private final String purpose;
  private final int[] strides;
  private final boolean holdsObjects;
  private final Toggles toggles;
  private final RowMap rowsByIndex;

  private Role role = Role.UNUSED;
  private NativeBuffer columns;
  private long[] offsets;
  private @Nullable Object[] objects = NO_OBJECTS;

  /** Where the links are in the columns, or zero if there are none. */
  private long linksAt;

  private int capacity;

  /** A bound on the indexes that it has and has room for. */
  private int indexLimit;

  private int size;
  private long changedStamp;
  private long addedStamp;
  private long version;
  private long trimmedAt = -1;

  /** What a set is to its {@link SparseSets}. */
  private enum Role {
    UNUSED,
    ASKED,
    LINKED,
    /** Stands in for a linked set, and so needs the same room. */
    LINKED_DRAFT,
    DRAFT,
    RINGS;

    boolean hasLinks() {
      return needsRings() || this == RINGS;
    }

    boolean needsRings() {
      return this == LINKED || this == LINKED_DRAFT;
    }
  }

  public SparseSet(SparseSets sets, String name, ColumnGroup group, boolean holdsObjects) {
    this(
        sets,
        group.id() + 1,
        "the component " + name,
        stridesOf(group),
        holdsObjects,
        group.toggles());
  }

  private SparseSet(
      SparseSets sets,
      int number,
      String purpose,
      int[] strides,
      boolean holdsObjects,
      Toggles toggles) {
    this.sets = sets;
    this.number = number;
    this.purpose = purpose;
    this.strides = strides;
    this.holdsObjects = holdsObjects;
    this.toggles = toggles;
    this.rowsByIndex = new RowMap(sets.budget(), purpose);
    this.columns = new NativeBuffer(sets.budget(), purpose);
    this.offsets = new long[strides.length];
  }

  /** Returns the set that all rings pass through, which holds no values. */
  static SparseSet ofRings(SparseSets sets) {
    int[] strides = {Long.BYTES};
    SparseSet heads =
        new SparseSet(sets, SparseSets.HEAD, "sparse components", strides, false, new Toggles());
    heads.role = Role.RINGS;
    return heads;
  }

  /** Returns an empty set that a load can fill and still fail. {@link #adopt} or close it. */
  public SparseSet draft() {
    use();
    SparseSet draft = new SparseSet(sets, number, purpose, strides, holdsObjects, new Toggles());
    draft.role = role == Role.LINKED ? Role.LINKED_DRAFT : Role.DRAFT;
    return draft;
  }

  /** Returns the id of the component's {@link ColumnGroup}. */
  public int groupId() {
    return number - 1;
  }

  public int size() {
    return size;
  }

  public MemorySegment memory() {
    return columns.memory();
  }

  public long[] offsets() {
    return offsets;
  }

  /** Returns a heap component's values by row. The array is replaced when the set grows. */
  public @Nullable Object[] objects() {
    return objects;
  }

  public long entity(int row) {
    return columns.getLong((long) row * Long.BYTES);
  }

  /** Returns the row of a living entity, or -1. */
  public int rowOf(long entity) {
    return rowsByIndex.get(Entities.index(entity));
  }

  /** Returns the row of any value, or -1. The row's own entity proves that it is alive. */
  public int find(long entity) {
    int row = rowOf(entity);
    return row >= 0 && entity(row) == entity ? row : -1;
  }

  /** Makes room for more rows, whose entities have indexes below {@code limit}. */
  public void reserve(int rows, int limit) {
    if (capacity - size < rows || limit > indexLimit) {
      makeRoom(rows, limit);
    }
    if (role.needsRings()) {
      sets.reserveRings(limit);
    }
  }

  /** Adds a row for an entity that has none, and returns it for the caller to fill. */
  public int add(long entity, long stamp) {
    toggles.flip(entity);
    int row = size++;
    columns.setLong((long) row * Long.BYTES, entity);
    rowsByIndex.put(Entities.index(entity), row);
    if (role == Role.LINKED) {
      sets.link(this, row);
    }
    addedStamp = stamp;
    changedStamp = stamp;
    version++;
    return row;
  }

  /** Removes a row by moving the last row into it. */
  public void remove(int row) {
    toggles.flip(entity(row));
    int last = --size;
    forget(row);
    if (row != last) {
      MemorySegment memory = columns.memory();
      long moved = entity(last);
      columns.setLong((long) row * Long.BYTES, moved);
      rowsByIndex.move(Entities.index(moved), row);
      if (linksAt != 0) {
        columns.setLong(linkOf(row), columns.getLong(linkOf(last)));
      }
      for (int column = FIRST_COLUMN; column < strides.length; column++) {
        long stride = strides[column];
        long start = offsets[column];
        Segments.copyCell(
            memory, start + last * stride, memory, start + row * stride, strides[column]);
      }
    }
    if (holdsObjects) {
      objects[row] = objects[last];
      objects[last] = null;
    }
    version++;
  }

  public long changedStamp() {
    return changedStamp;
  }

  public long addedStamp() {
    return addedStamp;
  }

  public long version() {
    return version;
  }

  public void markWritten(long stamp) {
    changedStamp = Math.max(changedStamp, stamp);
    version++;
  }

  /** Sets the stamps to saved ones, which may be earlier. The version still rises. */
  public void restoreStamps(long changed, long added) {
    changedStamp = changed;
    addedStamp = added;
    version++;
  }

  /** Frees the memory, and leaves the set empty. One with rows closes only with its world. */
  @Override
  public void close() {
    rowsByIndex.close();
    columns.close();
    objects = NO_OBJECTS;
    setCapacity(0);
    indexLimit = 0;
    size = 0;
    if (role == Role.ASKED || role == Role.LINKED) {
      sets.leave(this);
      role = Role.UNUSED;
    }
  }

  public int stride(int column) {
    return strides[column];
  }

  /** Removes all rows. The memory is kept. */
  public void clear() {
    if (size > 0) {
      for (int row = 0; row < size; row++) {
        forget(row);
      }
      Arrays.fill(objects, 0, Math.min(size, objects.length), null);
      size = 0;
      version++;
    }
    if (changedStamp != 0) {
      restoreStamps(0, 0);
    }
  }

  /** Frees the room for rows, and the map, where most of it is unused. */
  public void trim() {
    boolean linked = role == Role.LINKED;
    if (size == 0) {
      close();
    } else {
      if (size < capacity / 2) {
        moveRows(size);
      }
      trimMap();
    }
    if (linked) {
      sets.trimRings();
    }
  }

  /** Takes over the rows of its {@link #draft}, which is left closed. It cannot fail. */
  public void adopt(SparseSet other) {
    clear();
    rowsByIndex.adopt(other.rowsByIndex);
    columns.adopt(other.columns);
    offsets = other.offsets;
    linksAt = other.linksAt;
    objects = other.objects;
    setCapacity(other.capacity);
    indexLimit = other.indexLimit;
    size = other.size;
    for (int row = 0; role == Role.LINKED && row < size; row++) {
      sets.link(this, row);
    }
    restoreStamps(other.changedStamp, other.addedStamp);
    other.close();
  }

  int number() {
    return number;
  }

  int previous(int row) {
    return columns.getInt(linkOf(row));
  }

  void setPrevious(int row, int set) {
    columns.setInt(linkOf(row), set);
  }

  int next(int row) {
    return columns.getInt(linkOf(row) + Integer.BYTES);
  }

  void setNext(int row, int set) {
    columns.setInt(linkOf(row) + Integer.BYTES, set);
  }

  private long linkOf(int row) {
    return linksAt + (long) row * LINK_BYTES;
  }

  private void forget(int row) {
    if (role == Role.LINKED) {
      sets.unlink(this, row);
    }
    rowsByIndex.remove(Entities.index(entity(row)));
  }

  private void use() {
    if (role == Role.UNUSED) {
      role = sets.enter(this) ? Role.LINKED : Role.ASKED;
    }
  }

  private void makeRoom(int rows, int limit) {
    use();
    boolean grows = capacity == 0 || capacity - size < rows;
    int wanted =
        grows
            ? (int) Math.min(Limits.ENTITIES, Math.max((long) size + rows, 16 + capacity * 3L / 2))
            : capacity;
    int wantedLimit = Math.max(limit, indexLimit);
    if ((grows || !rowsByIndex.covers(wantedLimit)) && rowsByIndex.reserve(wanted, wantedLimit)) {
      fill(rowsByIndex);
    }
    indexLimit = wantedLimit;
    trimmedAt = -1;
    if (grows) {
      moveRows(wanted);
    }
  }

  /** The rings' set is trimmed with each linked one, so rows are read only after a change. */
  private void trimMap() {
    if (trimmedAt == version) {
      return;
    }
    int limit = 0;
    for (int row = 0; row < size; row++) {
      limit = Math.max(limit, Entities.index(entity(row)) + 1);
    }
    if (RowMap.bytesFor(capacity, limit) < rowsByIndex.byteSize() / 2) {
      RowMap smaller = new RowMap(sets.budget(), purpose);
      var _ = smaller.reserve(capacity, limit);
      fill(smaller);
      rowsByIndex.adopt(smaller);
      indexLimit = limit;
    }
    trimmedAt = version;
  }

  private void fill(RowMap empty) {
    for (int row = 0; row < size; row++) {
      empty.put(Entities.index(entity(row)), row);
    }
  }

  private void moveRows(int rows) {
    long[] movedOffsets = new long[strides.length];
    long bytes = 0;
    for (int column = 0; column < strides.length; column++) {
      movedOffsets[column] = bytes;
      bytes += ((long) strides[column] * rows + 63) & -64;
    }
    NativeBuffer moved = new NativeBuffer(sets.budget(), purpose);
    moved.reserve(bytes + (role.hasLinks() ? (long) rows * LINK_BYTES : 0));
    for (int column = 0; size > 0 && column < strides.length; column++) {
      long used = (long) strides[column] * size;
      MemorySegment.copy(memory(), offsets[column], moved.memory(), movedOffsets[column], used);
    }
    if (size > 0 && role.hasLinks()) {
      MemorySegment.copy(memory(), linksAt, moved.memory(), bytes, (long) size * LINK_BYTES);
    }
    columns.close();
    columns = moved;
    offsets = movedOffsets;
    linksAt = role.hasLinks() ? bytes : 0;
    setCapacity(rows);
    if (holdsObjects) {
      objects = Arrays.copyOf(objects, rows);
    }
  }

  private void setCapacity(int rows) {
    if (role.needsRings()) {
      sets.countCapacity((long) rows - capacity);
    }
    capacity = rows;
  }

  private static int[] stridesOf(ColumnGroup group) {
    int[] strides = new int[FIRST_COLUMN + group.columnCount()];
    Arrays.setAll(strides, column -> column == 0 ? Long.BYTES : group.stride(column - 1));
    return strides;
  }
}
