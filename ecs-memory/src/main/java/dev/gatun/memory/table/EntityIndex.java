package dev.gatun.memory.table;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.gatun.error.MemoryError;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Limits;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.PagedLongs;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hands out entity ids, and knows the chunk and row of each.
 *
 * <p>A slot is one {@code long}: 21 bits of generation, a bit for "alive", then either 26 bits of
 * chunk number and 16 of row, or the next free slot plus one.
 */
public final class EntityIndex implements AutoCloseable {
  /** What {@link #locate} returns for an entity that is not alive. */
  public static final long NOWHERE = 0;

  private static final int ROW_BITS = 16;
  private static final int ALIVE_SHIFT = 42;
  private static final long ALIVE = 1L << ALIVE_SHIFT;
  private static final int GENERATION_SHIFT = 43;
  private static final int REMEMBERED_RESTORES = 64;

  final PagedLongs slots;
  private final ChunkPool chunks;
  private int slotCount;
  private int firstFree = -1;
  private int freeCount;
  private int aliveCount;
  private int[] retired = {};
  private int retiredCount;

  /** How much of the stack of free slots each recent restore left alone, for {@link DeadSlots}. */
  private final int[] depthsKept = new int[REMEMBERED_RESTORES];

  private long restores;

  public EntityIndex(Budget budget, ChunkPool chunks) {
    this.slots = new PagedLongs(budget, "the entity index");
    this.chunks = chunks;
  }

  public int aliveCount() {
    return aliveCount;
  }

  /** Returns how many slots were ever used. Every entity's index is below it. */
  public int slotCount() {
    return slotCount;
  }

  /** Returns how many more entities need no {@link #reserve}. */
  public int room() {
    return (int) Math.min(slots.capacity(), Limits.ENTITIES) - slotCount + freeCount;
  }

  /** Makes room for more entities, and returns a bound on the indexes that they will have. */
  public int reserve(int entities) {
    int needed = slotsFor(entities);
    reserveSlots(needed);
    return needed;
  }

  /** Returns how many slots there are after so many more entities, or throws at the limit. */
  public int slotsFor(int entities) {
    long needed = (long) slotCount + Math.max(0, entities - freeCount);
    if (needed > Limits.ENTITIES) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "%s entities are past the limit of %s. Spawn fewer.".formatted(needed, Limits.ENTITIES));
    }
    return (int) needed;
  }

  /** Returns a new entity that lives at the given row. Room must have been reserved. */
  public long create(TableChunk chunk, int row) {
    int index = firstFree;
    int generation = 1;
    if (index < 0) {
      index = slotCount++;
    } else {
      long slot = slot(index);
      generation = (int) (slot >>> GENERATION_SHIFT) + 1;
      firstFree = (int) slot - 1;
      freeCount--;
    }
    aliveCount++;
    long entity = Entities.of(index, generation);
    place(entity, chunk, row);
    return entity;
  }

  /** Gives a run of rows new entities, as {@link #create} would one by one. */
  public void createRows(TableChunk chunk, int from, int to) {
    int row = from;
    while (row < to && firstFree >= 0) {
      row = reuseInOnePage(chunk, row, to);
    }
    int rows = to - row;
    if (rows == 0) {
      return;
    }
    Segments.countUp(chunk.memory(), (long) row * Long.BYTES, Entities.of(slotCount, 1), rows);
    long firstSlot = 1L << GENERATION_SHIFT | ALIVE | (long) chunk.number() << ROW_BITS | row;
    slots.countUp(slotCount, firstSlot, rows);
    slotCount += rows;
    aliveCount += rows;
  }

  /** Does so with the first of {@link #nextEntities}, which spares a second walk of the list. */
  public void createRows(TableChunk chunk, int from, long[] next, int count) {
    int reused = Math.min(count, freeCount);
    if (reused > 0) {
      firstFree = nextFree(Entities.index(next[reused - 1]));
    }
    freeCount -= reused;
    slotCount += count - reused;
    aliveCount += count;
    MemorySegment.copy(next, 0, chunk.memory(), JAVA_LONG_UNALIGNED, from * 8L, count);
    placeRows(chunk, from, from + count);
  }

  /** Gives rows free slots for as long as those are in one page, and returns the next row. */
  private int reuseInOnePage(TableChunk chunk, int from, int to) {
    MemorySegment entities = chunk.memory();
    int first = firstFree;
    MemorySegment page = slots.page(first);
    long start = ALIVE | (long) chunk.number() << ROW_BITS;
    int row = from;
    int free = first;
    for (; row < to && PagedLongs.isSamePage(free, first); row++) {
      long slot = Segments.getLong(page, PagedLongs.offset(free));
      long entity = Entities.of(free, (int) (slot >>> GENERATION_SHIFT) + 1);
      put(page, entity, start | row);
      Segments.setLong(entities, (long) row * Long.BYTES, entity);
      free = (int) slot - 1;
    }
    firstFree = free;
    freeCount -= row - from;
    aliveCount += row - from;
    return row;
  }

  /** Records where a living entity now is. */
  public void place(long entity, TableChunk chunk, int row) {
    long place = ALIVE | (long) chunk.number() << ROW_BITS | row;
    put(slots.page(Entities.index(entity)), entity, place);
  }

  /** Records in order that living entities are now in these rows of a chunk. */
  public void placeAll(long[] entities, int[] rows, int count, TableChunk chunk) {
    MemorySegment shared = sharedPage(entities, count);
    long start = ALIVE | (long) chunk.number() << ROW_BITS;
    for (int i = 0; i < count; i++) {
      long entity = entities[i];
      put(shared != null ? shared : slots.page(Entities.index(entity)), entity, start | rows[i]);
    }
  }

  /** Ends living entities, as {@link #destroy} would one by one. */
  public void destroyAll(long[] entities, int count) {
    MemorySegment shared = sharedPage(entities, count);
    int done = 0;
    int free = firstFree;
    for (; shared != null && done < count; done++) {
      long entity = entities[done];
      if (Entities.generation(entity) == Entities.LAST_GENERATION) {
        break;
      }
      put(shared, entity, free + 1);
      free = Entities.index(entity);
    }
    firstFree = free;
    freeCount += done;
    aliveCount -= done;
    for (; done < count; done++) {
      destroy(entities[done]);
    }
  }

  /** Ends a living entity. A slot whose generations are used up is never used again. */
  public void destroy(long entity) {
    int index = Entities.index(entity);
    long generation = Entities.generation(entity);
    if (generation == Entities.LAST_GENERATION) {
      retire(index);
    } else {
      setSlot(index, generation << GENERATION_SHIFT | (firstFree + 1));
      firstFree = index;
      freeCount++;
    }
    aliveCount--;
  }

  /**
   * Returns a location for {@link #chunk} and {@link #row}, or {@link #NOWHERE}. Takes any value.
   */
  public long locate(long entity) {
    int index = Entities.index(entity);
    if (index >= slotCount) {
      return NOWHERE;
    }
    long slot = slot(index);
    return isOf(slot, entity) ? slot : NOWHERE;
  }

  /** Returns an entity's address, given {@link Directory#firstRows}. Takes any value. */
  public long address(long entity, long[] firstRows) {
    int index = Entities.index(entity);
    if (index >= slotCount) {
      return Directory.ABSENT;
    }
    // Not through locate: a segment access is so many calls deep that the JIT would stop inlining.
    long slot = Segments.pin(slots.page(index)).get(JAVA_LONG_UNALIGNED, PagedLongs.offset(index));
    return addressIn(slot, entity, firstRows);
  }

  static long addressIn(long slot, long entity, long[] firstRows) {
    return isOf(slot, entity) ? firstRows[chunkNumber(slot)] + row(slot) : Directory.ABSENT;
  }

  /** Returns whether a later spawn may still give out this id. Takes any value. */
  public boolean isYetToCome(long entity) {
    long generation = entity >>> 31;
    long last = Entities.index(entity) < slotCount ? slot(Entities.index(entity)) : 0;
    return generation > last >>> GENERATION_SHIFT && generation <= Entities.LAST_GENERATION;
  }

  public TableChunk chunk(long location) {
    return chunks.chunk(chunkNumber(location));
  }

  public static int chunkNumber(long location) {
    return (int) (location >>> ROW_BITS) & (ChunkPool.MAX_CHUNKS - 1);
  }

  public static int row(long location) {
    return (int) location & ((1 << ROW_BITS) - 1);
  }

  /** Returns the entity that lives in a slot, or {@link Entities#NONE}. */
  public long entityAt(int index) {
    long slot = slot(index);
    return (slot & ALIVE) == 0
        ? Entities.NONE
        : Entities.of(index, (int) (slot >>> GENERATION_SHIFT));
  }

  /** Hashes what decides future ids: the free slots, with their generations and their order. */
  public long hashFreeSlots(long hash) {
    hash = Hashes.mix(hash, slotCount);
    for (int index = firstFree; index >= 0; index = (int) slot(index) - 1) {
      hash = Hashes.mix(Hashes.mix(hash, index), slot(index));
    }
    return hash;
  }

  @Override
  public void close() {
    slotCount = 0;
    slots.close();
  }

  /** Makes room for so many slots in all. */
  public void reserveSlots(int count) {
    slots.reserve(count);
  }

  /** Gives a new index so many slots, each of which must then be claimed once. */
  public void openSlots(int count) {
    reserveSlots(count);
    slotCount = count;
    aliveCount = count;
  }

  /** Places a chunk's entities, and returns false if one is malformed or its slot was claimed. */
  public boolean claim(TableChunk chunk) {
    MemorySegment entities = chunk.memory();
    MemorySegment shared = sharedPage(entities, 0, chunk.size());
    long start = ALIVE | (long) chunk.number() << ROW_BITS;
    for (int row = 0, rows = chunk.size(), limit = slotCount; row < rows; row++) {
      long entity = Segments.getLong(entities, (long) row * Long.BYTES);
      if (Entities.index(entity) >= limit) {
        return false;
      }
      MemorySegment page = shared != null ? shared : slots.page(Entities.index(entity));
      if (!isUnclaimed(page, entity)) {
        return false;
      }
      put(page, entity, start | row);
    }
    return true;
  }

  /** Claims a slot as if this entity had just been despawned, or returns false. */
  public boolean claimDead(long entity) {
    int index = Entities.index(entity);
    boolean unclaimed = index < slotCount && isUnclaimed(slots.page(index), entity);
    if (unclaimed) {
      destroy(entity);
    }
    return unclaimed;
  }

  /** Becomes the other index, which is left closed. */
  public void adopt(EntityIndex other) {
    rewind(other.slotCount, 0, -1);
    slots.adopt(other.slots);
    firstFree = other.firstFree;
    freeCount = other.freeCount;
    aliveCount = other.aliveCount;
    retired = other.retired;
    retiredCount = other.retiredCount;
    other.close();
  }

  /** Records where the entities of a run of rows now are. */
  public void placeRows(TableChunk chunk, int from, int to) {
    MemorySegment entities = chunk.memory();
    MemorySegment shared = sharedPage(entities, from, to);
    long start = ALIVE | (long) chunk.number() << ROW_BITS;
    for (int row = from; row < to; row++) {
      long entity = Segments.getLong(entities, (long) row * Long.BYTES);
      put(shared != null ? shared : slots.page(Entities.index(entity)), entity, start | row);
    }
  }

  /** Starts a restore: all slots count as alive, but the bottom of the stack of free ones. */
  void rewind(int count, int freeKept, int topFree) {
    slotCount = count;
    freeCount = freeKept;
    firstFree = topFree;
    aliveCount = count - freeKept;
    retiredCount = 0;
    depthsKept[(int) (restores++ % REMEMBERED_RESTORES)] = freeKept;
  }

  long restores() {
    return restores;
  }

  /** Returns how much of the stack all restores since this one are known to have left alone. */
  int depthKeptSince(long restore) {
    int depth = restores - restore > REMEMBERED_RESTORES ? 0 : Integer.MAX_VALUE;
    for (; depth > 0 && restore < restores; restore++) {
      depth = Math.min(depth, depthsKept[(int) (restore % REMEMBERED_RESTORES)]);
    }
    return depth;
  }

  int freeCount() {
    return freeCount;
  }

  int firstFree() {
    return firstFree;
  }

  int nextFree(int index) {
    return (int) slot(index) - 1;
  }

  long lastEntityOf(int index) {
    return Entities.of(index, (int) (slot(index) >>> GENERATION_SHIFT));
  }

  int retiredCount() {
    return retiredCount;
  }

  int retired(int place) {
    return retired[place];
  }

  /** Returns the ids that the next entities will get, if none is despawned meanwhile. */
  public long[] nextEntities(int count) {
    long[] entities = new long[count];
    nextEntities(entities, count);
    return entities;
  }

  /** Puts them at the start of an array. */
  public void nextEntities(long[] entities, int count) {
    for (int i = 0, free = firstFree; i < count; i++) {
      if (i < freeCount) {
        long slot = slot(free);
        entities[i] = Entities.of(free, (int) (slot >>> GENERATION_SHIFT) + 1);
        free = (int) slot - 1;
      } else {
        entities[i] = Entities.of(slotCount + i - freeCount, 1);
      }
    }
  }

  /** Returns the page of all these entities, if it is one, so that a loop checks it only once. */
  private @Nullable MemorySegment sharedPage(MemorySegment entities, int from, int to) {
    if (from >= to) {
      return null;
    }
    long first = Segments.getLong(entities, (long) from * Long.BYTES);
    long differing = 0;
    for (int row = from; row < to; row++) {
      differing |= first ^ Segments.getLong(entities, (long) row * Long.BYTES);
    }
    int index = Entities.index(first);
    return index < slotCount && PagedLongs.isSamePage(index, Entities.index(first ^ differing))
        ? slots.page(index)
        : null;
  }

  private @Nullable MemorySegment sharedPage(long[] living, int count) {
    long differing = 0;
    for (int i = 0; i < count; i++) {
      differing |= living[0] ^ living[i];
    }
    return PagedLongs.isSamePage(0, Entities.index(differing))
        ? slots.page(Entities.index(living[0]))
        : null;
  }

  /** All 33 upper bits take part, so provisional and malformed ids never match. */
  private static boolean isOf(long slot, long entity) {
    return slot >>> ALIVE_SHIFT == (entity >>> 30 | 1);
  }

  private static void put(MemorySegment page, long entity, long place) {
    Segments.setLong(
        page,
        PagedLongs.offset(Entities.index(entity)),
        (entity >>> 31) << GENERATION_SHIFT | place);
  }

  private static boolean isUnclaimed(MemorySegment page, long entity) {
    long generation = entity >>> 31;
    return generation >= 1
        && generation <= Entities.LAST_GENERATION
        && Segments.getLong(page, PagedLongs.offset(Entities.index(entity))) == 0;
  }

  private void retire(int index) {
    setSlot(index, (long) Entities.LAST_GENERATION << GENERATION_SHIFT);
    if (retiredCount == retired.length) {
      retired = Arrays.copyOf(retired, 2 * retiredCount + 1);
    }
    retired[retiredCount++] = index;
  }

  private long slot(int index) {
    return slots.get(index);
  }

  private void setSlot(int index, long value) {
    slots.set(index, value);
  }
}
