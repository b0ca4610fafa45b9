package dev.gatun.memory.table;

import dev.gatun.memory.Entities;
import dev.gatun.memory.Limits;
import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One component's values outside the tables, in {@link SparsePages} that are reached by the
 * entity's slot. Adding or removing a value moves no other, and memory grows with the values and
 * not with the world.
 *
 * <p>Not all rows are in use. They get other numbers, and other memory, when the set grows.
 */
public final class SparseSet implements AutoCloseable {
  public static final int FIRST_COLUMN = 1;

  /** A row's place in its entity's ring: the numbers of the sets before and after. */
  private static final int LINK_BYTES = 2 * Integer.BYTES;

  /** Wide pages are used while their list and empty rows take no more than this for each value. */
  private static final int MOST_WASTE = 128;

  private static final int FEWEST_ROWS = 16;

  private final SparseSets sets;
  private final int number;
  private final String purpose;
  private final int[] strides;
  private final long[] offsets;
  private final int cellBytes;
  private final boolean holdsObjects;
  private final Toggles toggles;
  private Role role = Role.UNUSED;
  private SparsePages pages = SparsePages.NONE;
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
    this.offsets = new long[strides.length];
    for (int column = 1; column < strides.length; column++) {
      offsets[column] = offsets[column - 1] + strides[column - 1];
    }
    this.cellBytes = Arrays.stream(strides).sum();
  }

  /** Returns the bytes from one row of a component's set to the next. */
  public static int cellBytes(ColumnGroup group) {
    return Arrays.stream(stridesOf(group)).sum();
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
    return pages.memory();
  }

  /** Returns the bytes from one row to the next. */
  public int cellBytes() {
    return cellBytes;
  }

  /** Returns where each column is in a row: the entity, and then the group's. Never change it. */
  public long[] offsets() {
    return offsets;
  }

  /** Returns where a column of a row is in {@link #memory()}. */
  public long offset(int row, int column) {
    return (long) row * cellBytes + offsets[column];
  }

  /** Returns a heap component's values by row. The array is replaced when the set grows. */
  public @Nullable Object[] objects() {
    return pages.objects();
  }

  public long entity(int row) {
    return pages.entity(row);
  }

  /** Returns a bound on all rows. */
  public int rowLimit() {
    return pages.capacity();
  }

  /** Returns the first row in use from this one on, or -1. The order depends on the set's past. */
  public int nextRow(int from) {
    return size == 0 ? -1 : pages.next(from);
  }

  /** Returns the first row that is not in use, after one that is. */
  public int endOfRun(int row) {
    return pages.endOfRun(row);
  }

  /** Returns the rows in the order of their entities' slots, which is the same in equal worlds. */
  public int[] rowsBySlot() {
    long[] keys = new long[size];
    for (int row = nextRow(0), i = 0; row >= 0; row = nextRow(row + 1)) {
      keys[i++] = (long) Entities.index(entity(row)) << Integer.SIZE | row;
    }
    Arrays.sort(keys);
    return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
  }

  /** Returns the entities in the order of their slots. */
  public LongStream entities() {
    return Arrays.stream(rowsBySlot()).mapToLong(this::entity);
  }

  /** Returns the row of a living entity, or -1. */
  public int rowOf(long entity) {
    int row = pages.rowAt(Entities.index(entity));
    return row >= 0 && pages.isOccupied(row) ? row : -1;
  }

  /** Returns the row of any value, or -1. The row's own entity proves that it is alive. */
  public int find(long entity) {
    int row = pages.rowAt(Entities.index(entity));
    return row >= 0 && entity != Entities.NONE && pages.entity(row) == entity ? row : -1;
  }

  /** Returns for how many more rows {@link #reserve} would allocate nothing, at the least. */
  public int room(int limit) {
    return role.needsRings() ? 0 : pages.room(limit);
  }

  /** Makes room for more rows, whose entities have indexes below {@code limit}. */
  public void reserve(int rows, int limit) {
    if (room(limit) < rows || role == Role.UNUSED) {
      makeRoom(rows, 0, limit);
    }
  }

  /** Makes room for so many rows after a {@link #clear}. */
  public void reserveInPlace(int rows, int limit) {
    makeRoom(0, rows, limit);
  }

  /** Adds a row for an entity that has none, and returns it for the caller to fill. */
  public int add(long entity, long stamp) {
    return occupy(pages.claim(Entities.index(entity)), entity, stamp);
  }

  /** Makes room and does so, or returns -1 if a living entity has a row. */
  public int addIfAbsent(long entity, long stamp, int limit) {
    int row = pages.rowAt(Entities.index(entity));
    if (row >= 0 && pages.isOccupied(row)) {
      return -1;
    }
    return occupy(row >= 0 && role != Role.LINKED ? row : claim(entity, limit), entity, stamp);
  }

  /** Removes the row of an entity. */
  public void remove(int row, long entity) {
    toggles.flip(entity);
    forget(row, entity);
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
    replacePages(SparsePages.NONE);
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
      for (int row = nextRow(0); row >= 0; row = nextRow(row + 1)) {
        forget(row, entity(row));
      }
      version++;
    }
    if (changedStamp != 0) {
      restoreStamps(0, 0);
    }
  }

  /** Frees the room for rows where most of it is unused. */
  public void trim() {
    boolean linked = role == Role.LINKED;
    if (size == 0) {
      close();
    } else if (trimmedAt != version) {
      // The rings' set is trimmed with each linked one, so rows are read only after a change.
      shrink();
      trimmedAt = version;
    }
    if (linked) {
      sets.trimRings();
    }
  }

  /** Takes over the rows of its {@link #draft}, which is left closed. It cannot fail. */
  public void adopt(SparseSet other) {
    clear();
    replacePages(other.pages);
    size = other.size;
    other.setPages(SparsePages.NONE);
    for (int row = nextRow(0); role == Role.LINKED && row >= 0; row = nextRow(row + 1)) {
      sets.link(this, row);
    }
    restoreStamps(other.changedStamp, other.addedStamp);
    other.close();
  }

  int number() {
    return number;
  }

  int previous(int row) {
    return Segments.getInt(memory(), pages.linkOf(row));
  }

  void setPrevious(int row, int set) {
    Segments.setInt(memory(), pages.linkOf(row), set);
  }

  int next(int row) {
    return Segments.getInt(memory(), pages.linkOf(row) + Integer.BYTES);
  }

  void setNext(int row, int set) {
    Segments.setInt(memory(), pages.linkOf(row) + Integer.BYTES, set);
  }

  private int claim(long entity, int limit) {
    reserve(1, limit);
    return pages.claim(Entities.index(entity));
  }

  private int occupy(int row, long entity, long stamp) {
    toggles.flip(entity);
    pages.occupy(row, entity);
    size++;
    if (role == Role.LINKED) {
      sets.link(this, row);
    }
    addedStamp = stamp;
    changedStamp = stamp;
    version++;
    return row;
  }

  private void forget(int row, long entity) {
    if (role == Role.LINKED) {
      sets.unlink(this, row);
    }
    pages.remove(row, entity);
    size--;
  }

  private void use() {
    if (role == Role.UNUSED) {
      role = sets.enter(this) ? Role.LINKED : Role.ASKED;
    }
  }

  /** Makes room for more rows, or so many in all. Each of them may need a page of its own. */
  private void makeRoom(int more, int least, int limit) {
    use();
    long slots = Math.max(limit, pages.slotLimit());
    if (pages.pageCount > 0
        && pagesFor(pages.shift, pages.pagesInUse(), more, least, slots) <= pages.pageCount) {
      pages.cover(slots);
    } else {
      int wide = pages.widePagesInUse();
      long values = Math.min(Math.max((long) size + more, least), slots);
      int shift = shiftFor(pagesFor(SparsePages.WIDE, wide, more, least, slots), values, slots);
      int used = shift == SparsePages.WIDE ? wide : size;
      long roomy = SparsePages.pagesBelow(FEWEST_ROWS, shift) + used * 3L / 2;
      long count = Math.max(pagesFor(shift, used, more, least, slots), roomy);
      moveTo(newPages(shift, (int) Math.min(count, Limits.ENTITIES >>> shift), slots));
    }
    trimmedAt = -1;
    if (role.needsRings()) {
      sets.reserveRings(limit);
    }
  }

  private static long pagesFor(int shift, int used, int more, int least, long slots) {
    return Math.min(Math.max((long) used + more, least), SparsePages.pagesBelow(slots, shift));
  }

  /** The rings' room is counted in rows, so their pages are single. */
  private int shiftFor(long widePages, long values, long slots) {
    long rows = widePages << SparsePages.WIDE;
    long waste = (rows - values) * cellBytes + (slots >>> SparsePages.WIDE) * Integer.BYTES;
    boolean dense = rows <= Limits.ENTITIES && waste <= values * MOST_WASTE;
    return dense && role != Role.RINGS ? SparsePages.WIDE : SparsePages.SINGLE;
  }

  private void shrink() {
    int limit = 0;
    for (int row = nextRow(0); row >= 0; row = nextRow(row + 1)) {
      limit = Math.max(limit, Entities.index(entity(row)) + 1);
    }
    int wide = pages.widePagesInUse();
    int shift = shiftFor(wide, size, limit);
    SparsePages least = newPages(shift, shift == SparsePages.WIDE ? wide : size, limit);
    if (least.byteSize() < pages.byteSize() / 2) {
      moveTo(least);
    } else {
      least.close();
    }
  }

  private SparsePages newPages(int shift, int count, long slots) {
    SparsePages made = new SparsePages(sets.budget(), purpose, shift, count, cellBytes);
    made.open(slots, role.hasLinks() ? LINK_BYTES : 0, holdsObjects);
    return made;
  }

  private void moveTo(SparsePages empty) {
    empty.copyFrom(pages);
    if (size > 0 && (role == Role.ASKED || role == Role.LINKED)) {
      sets.onMove.run();
    }
    replacePages(empty);
  }

  private void replacePages(SparsePages next) {
    if (pages.pageCount > 0) {
      pages.close();
    }
    setPages(next);
  }

  private void setPages(SparsePages next) {
    if (role.needsRings()) {
      sets.countCapacity((long) next.capacity() - pages.capacity());
    }
    pages = next;
  }

  private static int[] stridesOf(ColumnGroup group) {
    int[] strides = new int[FIRST_COLUMN + group.columnCount()];
    Arrays.setAll(strides, column -> column == 0 ? Long.BYTES : group.stride(column - 1));
    return strides;
  }
}
