package dev.gatun.internal.value;

import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.memory.bits.Segments;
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
  /** Not native, so that the class check that speed needs anyway also catches a released view. */
  private static final MemorySegment NOWHERE = MemorySegment.ofArray(new byte[0]);

  private static final long[] NO_OFFSETS = {};
  private static final Object[] NO_OBJECTS = {};

  private final Permit permit;
  private final Lifetime lifetime;
  private @Nullable Lifetime rowLifetime;
  private MemorySegment memory = NOWHERE;
  private long[] offsets = NO_OFFSETS;
  private @Nullable Object[] objects = NO_OBJECTS;
  private @Nullable TableChunk chunk;
  private int row;
  private long epoch;

  /** Makes a pointer that its owner releases, or that no user ever sees. */
  public RowPointer(Permit permit) {
    this(permit, Lifetime.ENDLESS);
  }

  /** Makes a pointer whose views a user may keep. */
  public RowPointer(Permit permit, Lifetime lifetime) {
    this.permit = permit;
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
      memory = target.memory();
      offsets = target.offsets();
    }
    start(targetRow);
  }

  /** Points at a row, for a pointer that changes memory all the time but hardly ever offsets. */
  @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
  public void jumpTo(MemorySegment target, long[] targetOffsets, int targetRow) {
    if (memory != target) {
      memory = target;
    }
    if (offsets != targetOffsets) {
      offsets = targetOffsets;
    }
    start(targetRow);
  }

  @SuppressWarnings("ReferenceEquality")
  public void pointAt(SparseSet set, int targetRow) {
    if (objects != set.objects()) {
      objects = set.objects();
    }
    pointAt(set.memory(), set.offsets(), targetRow);
  }

  // equals compares only addresses, which a freed buffer and its successor may share.
  @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
  public void pointAt(MemorySegment target, long[] targetOffsets, int targetRow) {
    if (memory != target || offsets != targetOffsets) {
      chunk = null;
      memory = target;
      offsets = targetOffsets;
    }
    start(targetRow);
  }

  /** Makes every view on this pointer throw until it points somewhere again. */
  @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
  public void release() {
    if (memory != NOWHERE) {
      chunk = null;
      memory = NOWHERE;
    }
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
    MemorySegment segment = memory;
    if (!Segments.isPlainNative(segment) || hasEnded()) {
      throw stale();
    }
    return segment;
  }

  public long[] offsets() {
    return offsets;
  }

  public TableChunk chunk() {
    TableChunk current = chunk;
    if (current == null || hasEnded()) {
      throw stale();
    }
    return current;
  }

  /** Returns the logical time that setters of tracked components store. */
  public long stamp() {
    return permit.stamp();
  }

  @Nullable Object[] objects() {
    var _ = memory();
    return objects;
  }

  /** Moves to another row of the same memory, and starts the life of its views anew. */
  public void start(int targetRow) {
    row = targetRow;
    epoch = lifetime.epoch();
  }

  /** Returns whether the lifetime has ended since the pointer was last pointed somewhere. */
  public boolean hasEnded() {
    return epoch != lifetime.epoch();
  }

  private static GatunException stale() {
    return WorldError.STALE_VIEW.exception(
        "A view shows no entity: it was kept past its life, or is a lookup that was not moved since then, or for this row. Get the view again, or keep the value from get().");
  }
}
