package dev.gatun.internal.value;

import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.Directory;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.RowCursor;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A row of a chunk, a sparse set or a buffer. The cursors of several components may share one.
 *
 * <p>Its views throw once it is released, or once its lifetime has ended since it was last pointed
 * somewhere. Neither test depends on the row, so the JIT lifts both out of a loop.
 */
public final class RowPointer extends RowCursor {
  /** An epoch that no lifetime has. */
  private static final long RELEASED = -1;

  private static final long[] NO_OFFSETS = {};
  private static final Object[] NO_OBJECTS = {};

  private final AccessScope scope;
  private final Lifetime lifetime;
  private @Nullable Lifetime rowLifetime;

  /** The regions, unless it {@linkplain #jumpTo jumps} among another's. */
  private final MemorySegment[] own = {MemorySegment.NULL};

  /** A lookup changes its memory by number, since storing a reference can cost a memory fence. */
  private MemorySegment[] regions = own;

  private int region;
  private long[] offsets = NO_OFFSETS;
  private int firstOffset;
  private @Nullable TableChunk chunk;
  private TableChunk @Nullable [] selected;
  private int row;

  /** Where the row starts, if its values lie together and not in columns. The row is then zero. */
  private long cell;

  private @Nullable Object[] objects = NO_OBJECTS;
  private int object;
  private long epoch = RELEASED;

  /** Makes a pointer that its owner releases, or that no user ever sees. */
  public RowPointer(AccessScope scope) {
    this(scope, Lifetime.ENDLESS);
  }

  /** Makes a pointer whose views a user may keep. */
  public RowPointer(AccessScope scope, Lifetime lifetime) {
    this.scope = scope;
    this.lifetime = lifetime;
  }

  /** Has each {@link #moveTo} end a lifetime, that of what was found for the row before. */
  public void endWithEachRow(Lifetime ofRow) {
    rowLifetime = ofRow;
  }

  @SuppressWarnings("ReferenceEquality")
  public void pointAt(TableChunk target, int targetRow) {
    // Storing a reference costs a GC barrier, and most moves stay in their chunk.
    if (chunk != target) {
      chunk = target;
      own[0] = target.memory();
      offsets = target.offsets();
      cell = 0;
      if (selected != null) {
        selected = null;
        regions = own;
        region = 0;
        firstOffset = 0;
      }
    }
    start(targetRow);
  }

  /**
   * Points at the first row of one of a query's chunks, and stores no reference if the arrays are
   * the last call's. Besides these, such a pointer is given only single chunks.
   *
   * @param width how many starts each chunk has
   */
  @SuppressWarnings("ReferenceEquality")
  public void jumpTo(
      TableChunk[] chunks, MemorySegment[] memories, long[] starts, int width, int index) {
    if (selected != chunks) {
      selected = chunks;
      regions = memories;
      offsets = starts;
      chunk = null;
      cell = 0;
    }
    region = index;
    firstOffset = index * width;
    start(0);
  }

  @SuppressWarnings("ReferenceEquality")
  public void pointAt(SparseSet set, int setRow) {
    if (objects != set.objects()) {
      objects = set.objects();
    }
    object = setRow;
    pointAtCell(set.memory(), set.offsets(), (long) setRow * set.cellBytes());
  }

  /** Points at a row of columns that start at these offsets. */
  public void pointAt(MemorySegment target, long[] targetOffsets, int targetRow) {
    pointAtCell(target, targetOffsets, 0);
    row = targetRow;
  }

  /** Points at values that lie together, at these offsets from a start. */
  // equals compares only addresses, which a freed buffer and its successor may share.
  @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
  public void pointAtCell(MemorySegment target, long[] targetOffsets, long start) {
    if (own[0] != target || offsets != targetOffsets) {
      chunk = null;
      own[0] = target;
      offsets = targetOffsets;
    }
    cell = start;
    start(0);
  }

  /** Prepares to jump among a directory's regions. Such a pointer is given no other memory. */
  public void follow(Directory directory) {
    regions = directory.memories();
    offsets = directory.starts();
  }

  @SuppressWarnings("ReferenceEquality")
  public void jumpTo(Directory directory, int targetRegion, int targetRow) {
    if (regions != directory.memories()) {
      follow(directory);
    }
    region = targetRegion;
    start(targetRow);
  }

  /** Prepares to jump among a set's rows. Such a pointer is given no other memory. */
  public void follow(SparseSet set) {
    own[0] = set.memory();
    offsets = set.offsets();
    objects = set.objects();
  }

  /** Only for lookups: a caller that often follows anew would put that call in all their loops. */
  @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
  public void jumpTo(SparseSet set, int setRow) {
    if (own[0] != set.memory()) {
      follow(set);
    }
    object = setRow;
    cell = (long) setRow * set.cellBytes();
    start(0);
  }

  /** Makes every view on this pointer throw until it points somewhere again. */
  public void release() {
    epoch = RELEASED;
  }

  @Override
  public void moveTo(int targetRow) {
    row = targetRow;
    Lifetime ofRow = rowLifetime;
    if (ofRow != null) {
      ofRow.end();
    }
  }

  /** Does what {@link #moveTo} does, for a loop that is known to have no lookups. */
  public void setRow(int targetRow) {
    row = targetRow;
  }

  @Override
  public long entity() {
    return Segments.getLong(memory(), (long) row * Long.BYTES);
  }

  public int row() {
    return row;
  }

  /** Returns the segment, with its exact class known to the JIT. Entities are at its start. */
  public MemorySegment memory() {
    if (hasEnded()) {
      throw stale();
    }
    return Segments.pin(regions[region]);
  }

  /** Returns where the values start, if they lie together. */
  public long cell() {
    return cell;
  }

  /** Returns where the row is in a column whose cells are so far apart. */
  public long offset(int column, long stride) {
    return offsets[firstOffset + column] + (cell + row * stride);
  }

  public TableChunk chunk() {
    TableChunk current = selected == null ? chunk : selected[region];
    if (current == null || hasEnded()) {
      throw stale();
    }
    return current;
  }

  /** Returns the logical time that setters of tracked components store. */
  public long stamp() {
    return scope.stamp();
  }

  @Nullable Object object() {
    var _ = memory();
    return objects[object];
  }

  void object(Object value) {
    var _ = memory();
    objects[object] = value;
  }

  /** Moves to another row of the same memory, and starts the life of its views anew. */
  public void start(int targetRow) {
    row = targetRow;
    epoch = lifetime.epoch();
  }

  /** Returns whether it was released, or its lifetime has ended, since it was last pointed. */
  public boolean hasEnded() {
    return epoch != lifetime.epoch();
  }

  private static GatunException stale() {
    return WorldError.STALE_VIEW.exception(
        "A view shows no entity: it was kept past its life, or is a lookup that was not moved since then, or for this row. Get the view again, or keep the value from get().");
  }
}
