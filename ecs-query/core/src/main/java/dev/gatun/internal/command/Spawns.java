package dev.gatun.internal.command;

import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.TableChunk;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The deferred spawns of one buffer between two barriers: what each provisional id stands for, and
 * in which components it was found.
 */
final class Spawns implements AutoCloseable {
  /** Shared by all worlds, so that none takes another's ids for its own. */
  private static final AtomicInteger BATCHES = new AtomicInteger();

  private static final int TYPE = 8;
  private static final int FIELD = 12;
  private static final int NEXT = 16;
  private static final int USE_BYTES = 24;

  /** Whether they are a system's, and not the world's own. */
  final boolean ofSystem;

  /** The real id of each spawn, or the provisional one until it is applied or skipped. */
  private final NativeBuffer ids;

  /**
   * Where the list of each id's uses starts, and then those lists. It is outside the budget, since
   * the ids are in the components already.
   */
  private final NativeBuffer uses;

  private long usesEnd;
  private int batch;
  private int count;

  /** How many there were when their uses were looked for. */
  private int searched;

  private long since;

  Spawns(Budget budget, boolean ofSystem) {
    this.ids = new NativeBuffer(budget, "commands");
    this.uses = new NativeBuffer(budget.unlimited(), "commands");
    this.ofSystem = ofSystem;
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Returns a stamp that no write of one of these ids is earlier than. */
  long since() {
    return since;
  }

  /** Returns the id of one more spawn. A failure changes nothing. */
  long add(long stamp) {
    ids.reserve((count + 1L) * Long.BYTES);
    if (count == 0) {
      batch = BATCHES.incrementAndGet() & Entities.LAST_GENERATION;
      since = stamp;
    }
    long provisional = Entities.provisional(count++, batch);
    set(provisional, provisional);
    return provisional;
  }

  boolean contains(long provisional) {
    return Entities.generation(provisional) == batch && Entities.index(provisional) < count;
  }

  long get(long provisional) {
    return ids.getLong(offsetOf(provisional));
  }

  void set(long provisional, long entity) {
    ids.setLong(offsetOf(provisional), entity);
  }

  /** Lets consecutive ids stand for the last entities of a chunk. */
  void setAll(long first, int spawned, TableChunk chunk) {
    long from = (long) (chunk.size() - spawned) * Long.BYTES;
    Segments.copyCell(chunk.memory(), from, ids.memory(), offsetOf(first), spawned * Long.BYTES);
  }

  boolean haveUses() {
    return usesEnd != 0;
  }

  boolean wereSearched() {
    return searched > 0;
  }

  /** Returns whether some were recorded after the search, or there was none. */
  boolean haveUnsearched() {
    return searched < count;
  }

  void markSearched() {
    searched = count;
  }

  /** Notes that a component's entity field, counted from 0, holds the id. */
  void addUse(long provisional, long entity, int type, int field) {
    if (usesEnd == 0) {
      uses.reserve((long) count * Long.BYTES);
      usesEnd = (long) count * Long.BYTES;
      uses.memory().asSlice(0, usesEnd).fill((byte) 0);
    }
    uses.reserve(usesEnd + USE_BYTES);
    uses.setLong(usesEnd, entity);
    uses.setInt(usesEnd + TYPE, type);
    uses.setInt(usesEnd + FIELD, field);
    uses.setLong(usesEnd + NEXT, uses.getLong(offsetOf(provisional)));
    uses.setLong(offsetOf(provisional), usesEnd);
    usesEnd += USE_BYTES;
  }

  /** Puts what the id stands for in each field that was noted, and that still holds it. */
  void replaceUses(long provisional, StoredIds stored) {
    if (usesEnd == 0 || Entities.index(provisional) >= searched) {
      return;
    }
    for (long at = uses.getLong(offsetOf(provisional)); at != 0; at = uses.getLong(at + NEXT)) {
      stored.replace(
          uses.getLong(at),
          uses.getInt(at + TYPE),
          uses.getInt(at + FIELD),
          provisional,
          get(provisional));
    }
  }

  /** Ends the ids. The memory is kept. */
  void clear() {
    count = 0;
    searched = 0;
    usesEnd = 0;
  }

  @Override
  public void close() {
    clear();
    ids.close();
    uses.close();
  }

  private static long offsetOf(long provisional) {
    return (long) Entities.index(provisional) * Long.BYTES;
  }
}
