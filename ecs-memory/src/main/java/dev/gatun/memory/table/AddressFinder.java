package dev.gatun.memory.table;

import static dev.gatun.memory.table.EntityIndex.addressIn;
import static dev.gatun.memory.table.EntityIndex.row;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.PagedLongs;
import java.lang.foreign.MemorySegment;

/** Finds the addresses of many entities in an index, in loops whose cache misses overlap. */
public final class AddressFinder {
  private static final int SHORTEST_RUN = 16;

  private final EntityIndex entityIndex;
  private final PagedLongs slots;

  public AddressFinder(EntityIndex entityIndex) {
    this.entityIndex = entityIndex;
    this.slots = entityIndex.slots;
  }

  /** Does what {@link EntityIndex#address} does for each. */
  public void find(long[] entities, int count, long[] firstRows, long[] addresses) {
    int scattered = SHORTEST_RUN;
    for (int from = 0, to; from < count; from = to) {
      to = findInOrder(entities, from, count, firstRows, addresses);
      if (to - from < SHORTEST_RUN) {
        from = to;
        to = Math.min(count, from + scattered);
        scattered *= 8;
        if (PagedLongs.isSamePage(0, entityIndex.slotCount() - 1)) {
          findInFirstPage(entities, from, to, firstRows, addresses);
        } else {
          findAnywhere(entities, from, to, firstRows, addresses);
        }
      }
    }
  }

  /**
   * Entities that were spawned together have slots and rows in the same order, so one comparison
   * proves each of them. Goes on while they are such siblings of the first, and says how far.
   */
  private int findInOrder(long[] entities, int from, int to, long[] firstRows, long[] addresses) {
    long first = entities[from];
    long address = entityIndex.address(first, firstRows);
    if (address < 0) {
      return from;
    }
    int index = Entities.index(first);
    long slot = slots.get(index);
    MemorySegment page = Segments.pin(slots.page(index));
    long offset = PagedLongs.offset(index);
    int inPage = (int) (offset / Long.BYTES);
    int before = Math.min(row(slot), inPage);
    int rest =
        (int) Math.min(page.byteSize() / Long.BYTES - inPage, entityIndex.slotCount() - index);
    long span = (long) before + Math.min(rest, ChunkShape.MAX_ROWS - row(slot));
    long lowest = first - before;
    long lowestSlot = slot - before;
    long lowestAddress = address - before;
    long lowestOffset = offset - (long) before * Long.BYTES;
    int i = from;
    for (; i < to; i++) {
      long step = entities[i] - lowest;
      if (Long.compareUnsigned(step, span) >= 0
          || page.get(JAVA_LONG_UNALIGNED, lowestOffset + step * Long.BYTES) != lowestSlot + step) {
        break;
      }
      addresses[i] = lowestAddress + step;
    }
    return i;
  }

  /** With one page, its checks leave the loop. */
  private void findInFirstPage(
      long[] entities, int from, int to, long[] firstRows, long[] addresses) {
    MemorySegment page = Segments.pin(slots.page(0));
    for (int i = from, limit = entityIndex.slotCount(); i < to; i++) {
      long entity = entities[i];
      int index = Entities.index(entity);
      long slot = index < limit ? page.get(JAVA_LONG_UNALIGNED, (long) index * Long.BYTES) : 0;
      addresses[i] = addressIn(slot, entity, firstRows);
    }
  }

  /** The slots are read first, since the shorter a loop is, the more of its misses overlap. */
  private void findAnywhere(long[] entities, int from, int to, long[] firstRows, long[] addresses) {
    for (int i = from, limit = entityIndex.slotCount(); i < to; i++) {
      int index = Entities.index(entities[i]);
      addresses[i] = index < limit ? slots.get(index) : 0;
    }
    for (int i = from; i < to; i++) {
      addresses[i] = addressIn(addresses[i], entities[i], firstRows);
    }
  }
}
