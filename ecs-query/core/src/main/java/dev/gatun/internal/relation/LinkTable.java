package dev.gatun.internal.relation;

import dev.gatun.error.MemoryError;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.relation.LinkVisitor;
import dev.gatun.relation.Relation;
import java.util.List;

/**
 * The links of one relation. Each link is in two doubly linked lists: its source's and its
 * target's. All state is in {@link #buffers}, and zeros are an empty table.
 *
 * <p>A link is 32 bytes: source, target, then next and previous for each side. The first's previous
 * is the last. Link zero means none, and holds the counters. An entity slot is 16 bytes: the first
 * link and the count for each side. The hierarchy has a slot for every entity. Any other relation
 * may be one of many, and so has slots only in the pages that it uses. Its page zero stays empty.
 */
public final class LinkTable implements AutoCloseable {
  /** The most links of one relation. */
  public static final int MAX_LINKS = 1 << 29;

  static final int NONE = 0;

  private static final long LINK_BYTES = 32;
  private static final long SLOT_BYTES = 16;
  private static final int NEXT = 16;
  private static final int PREVIOUS = 20;
  private static final int SLOT_COUNT = 4;

  private static final int SIZE = 16;
  private static final int HIGHEST = 20;
  private static final int FIRST_FREE = 24;
  private static final int PAGES_USED = 28;

  private static final int PAGE_BITS = 7;
  private static final int PAGE = 1 << PAGE_BITS;

  private final Relation relation;
  private final NativeBuffer links;
  private final NativeBuffer slots;

  /** The number of each page of slots, if the table is {@link #paged}. */
  private final NativeBuffer pages;

  private final boolean paged;
  private final PairIndex pairs;
  private final List<NativeBuffer> buffers;
  private long version;

  LinkTable(Relation relation, Budget budget) {
    String purpose = "the relation " + relation.name();
    this.relation = relation;
    this.links = new NativeBuffer(budget, purpose);
    this.slots = new NativeBuffer(budget, purpose);
    this.pages = new NativeBuffer(budget, purpose);
    this.paged = !relation.name().equals(Relation.CHILD_OF.name());
    this.pairs = new PairIndex(this, new NativeBuffer(budget, purpose));
    this.buffers = List.of(links, slots, pages, pairs.buffer());
  }

  public Relation relation() {
    return relation;
  }

  public int size() {
    return links.byteSize() == 0 ? 0 : links.getInt(SIZE);
  }

  /** Returns a number that rises with every change, and never goes back. */
  public long version() {
    return version;
  }

  /** Returns the buffers for a snapshot to copy. It writes them back after a {@link #clear}. */
  List<NativeBuffer> buffers() {
    return buffers;
  }

  /** Takes over the links of another table of the relation, which is left closed. */
  void adopt(LinkTable other) {
    for (int i = 0; i < buffers.size(); i++) {
      buffers.get(i).adopt(other.buffers.get(i));
    }
    version++;
  }

  /** Links everything again in new buffers, if most of the room is unused. */
  void trim(Budget budget) {
    if (size() * LINK_BYTES >= links.byteSize() / 4) {
      return;
    }
    try (LinkTable small = new LinkTable(relation, budget)) {
      forEachInLinkingOrder((source, target) -> {
        small.reserveLink(source, target, false);
        small.add(source, target, NONE);
      });
      adopt(small);
    }
  }

  /** Removes all links. The memory is kept. */
  public void clear() {
    for (int i = 0; i < buffers.size(); i++) {
      buffers.get(i).memory().fill((byte) 0);
    }
    version++;
  }

  /** Visits all links in an order that, linked again, gives every list the order that it has. */
  public void forEachInLinkingOrder(LinkVisitor visitor) {
    LinkingOrder.visit(this, visitor);
  }

  @Override
  public void close() {
    buffers().forEach(NativeBuffer::close);
  }

  /** Takes any value as the entity: a link's own ends prove the generation. */
  int first(long entity, Side side) {
    int slot = Entities.index(entity);
    int link = slot < slotLimit() ? firstAt(slot, side) : NONE;
    return link != NONE && end(link, side) == entity ? link : NONE;
  }

  int firstAt(int slot, Side side) {
    return slots.getInt(headAt(slot, side));
  }

  /** Returns a bound on the slots of linked entities. */
  int slotLimit() {
    long limit = paged ? pages.byteSize() / Integer.BYTES * PAGE : slots.byteSize() / SLOT_BYTES;
    return (int) Math.min(Integer.MAX_VALUE, limit);
  }

  /** Returns the next slot that may have links, or one that is not below the limit. */
  int nextSlot(int slot) {
    long next = slot + 1L;
    while (paged && next < slotLimit() && pages.getInt(pageEntry((int) next)) == 0) {
      next += PAGE - next % PAGE;
    }
    return (int) Math.min(Integer.MAX_VALUE, next);
  }

  int highestLink() {
    return links.byteSize() == 0 ? NONE : links.getInt(HIGHEST);
  }

  int next(int link, Side side) {
    return links.getInt(link * LINK_BYTES + NEXT + side.offset);
  }

  /** Both ends of {@link #NONE} and of a free link are no entity. */
  long end(int link, Side side) {
    return link == NONE ? Entities.NONE : links.getLong(link * LINK_BYTES + side.offset);
  }

  int count(long entity, Side side) {
    return first(entity, side) == NONE ? 0 : slots.getInt(headOf(entity, side) + SLOT_COUNT);
  }

  boolean touches(long entity) {
    return first(entity, Side.SOURCE) != NONE || first(entity, Side.TARGET) != NONE;
  }

  /** Returns the link before this one in its list. Before the first comes the last. */
  int previous(int link, Side side) {
    return links.getInt(link * LINK_BYTES + PREVIOUS + side.offset);
  }

  /** Returns the other ends of the links in which the entity is on the side. */
  long[] others(long entity, Side side) {
    long[] others = new long[count(entity, side)];
    for (int i = 0, link = first(entity, side); link != NONE; link = next(link, side)) {
      others[i++] = end(link, side.opposite());
    }
    return others;
  }

  int find(long source, long target) {
    if (!relation.exclusive()) {
      return size() == 0 ? NONE : pairs.find(source, target);
    }
    int link = first(source, Side.SOURCE);
    return end(link, Side.TARGET) == target ? link : NONE;
  }

  /** Makes room for more links between entities whose slots are below the limit. */
  void reserve(long more, int slotLimit) {
    reserve(more, slotLimit, Math.min(2 * more, Math.ceilDiv(slotLimit, PAGE)));
  }

  /** Makes room for a link between two entities. It may take the place of another. */
  void reserveLink(long source, long target, boolean replaces) {
    int slotLimit = Math.max(Entities.index(source), Entities.index(target)) + 1;
    reserve(replaces ? 0 : 1, slotLimit, (lacksPage(source) ? 1 : 0) + (lacksPage(target) ? 1 : 0));
  }

  private boolean lacksPage(long entity) {
    int slot = Entities.index(entity);
    return paged && (slot >= slotLimit() || pages.getInt(pageEntry(slot)) == 0);
  }

  private void reserve(long more, int slotLimit, long morePages) {
    long total = size() + more;
    if (total > MAX_LINKS) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "%s links of %s are past the limit of %s. Use fewer."
              .formatted(total, relation.name(), MAX_LINKS));
    }
    if (paged) {
      long used = links.byteSize() == 0 ? 0 : links.getInt(PAGES_USED);
      // The slots come first, as an unused page's number points at page zero.
      slots.reserve((1 + used + morePages) * PAGE * SLOT_BYTES);
      pages.reserve((long) Math.ceilDiv(slotLimit, PAGE) * Integer.BYTES);
    } else {
      slots.reserve(slotLimit * SLOT_BYTES);
    }
    links.reserve((total + 1) * LINK_BYTES);
    if (!relation.exclusive()) {
      pairs.reserve((int) total);
    }
  }

  /** Adds a new link in reserved room. Among the target's it goes before another, or last. */
  void add(long source, long target, int before) {
    int link = links.getInt(FIRST_FREE);
    if (link == NONE) {
      link = highestLink() + 1;
      links.setInt(HIGHEST, link);
    } else {
      links.setInt(FIRST_FREE, next(link, Side.SOURCE));
    }
    attach(link, Side.SOURCE, source, NONE);
    attach(link, Side.TARGET, target, before);
    if (!relation.exclusive()) {
      pairs.add(link);
    }
    links.setInt(SIZE, size() + 1);
    version++;
  }

  void remove(int link) {
    if (!relation.exclusive()) {
      pairs.remove(link);
    }
    detach(link, Side.SOURCE);
    detach(link, Side.TARGET);
    setNext(link, Side.SOURCE, links.getInt(FIRST_FREE));
    links.setInt(FIRST_FREE, link);
    links.setInt(SIZE, size() - 1);
    version++;
  }

  /** Returns how many links were removed. */
  int removeAll(long entity, Side side) {
    int count = count(entity, side);
    for (int i = 0; i < count; i++) {
      remove(first(entity, side));
    }
    return count;
  }

  /** Covers each list in order, but not where its links are stored, which decides nothing. */
  long hash() {
    long hash = Hashes.mix(Hashes.mix(0, relation.name()), relation.cleanup().name());
    hash = Hashes.mix(hash, relation.exclusive() ? 1 : 0);
    for (Side side : Side.values()) {
      for (int slot = 0; slot < slotLimit(); slot = nextSlot(slot)) {
        for (int link = firstAt(slot, side); link != NONE; link = next(link, side)) {
          hash = Hashes.mix(Hashes.mix(hash, end(link, Side.SOURCE)), end(link, Side.TARGET));
        }
      }
    }
    return hash;
  }

  private void attach(int link, Side side, long entity, int before) {
    if (lacksPage(entity)) {
      links.setInt(PAGES_USED, links.getInt(PAGES_USED) + 1);
      pages.setInt(pageEntry(Entities.index(entity)), links.getInt(PAGES_USED));
    }
    long head = headOf(entity, side);
    int first = slots.getInt(head);
    int successor = before == NONE ? first : before;
    int predecessor = first == NONE ? link : previous(successor, side);
    links.setLong(link * LINK_BYTES + side.offset, entity);
    setNext(link, side, before);
    setPrevious(link, side, predecessor);
    if (first != NONE) {
      setPrevious(successor, side, link);
    }
    if (before == first) {
      slots.setInt(head, link);
    } else {
      setNext(predecessor, side, link);
    }
    slots.setInt(head + SLOT_COUNT, slots.getInt(head + SLOT_COUNT) + 1);
  }

  private void detach(int link, Side side) {
    long head = headOf(end(link, side), side);
    int first = slots.getInt(head);
    int next = next(link, side);
    int previous = previous(link, side);
    setPrevious(next == NONE ? first : next, side, previous);
    if (link == first) {
      slots.setInt(head, next);
    } else {
      setNext(previous, side, next);
    }
    slots.setInt(head + SLOT_COUNT, slots.getInt(head + SLOT_COUNT) - 1);
    links.setLong(link * LINK_BYTES + side.offset, Entities.NONE);
  }

  private long headOf(long entity, Side side) {
    return headAt(Entities.index(entity), side);
  }

  private long headAt(int slot, Side side) {
    long place = paged ? (long) pages.getInt(pageEntry(slot)) * PAGE + (slot & (PAGE - 1)) : slot;
    return place * SLOT_BYTES + side.offset;
  }

  private static long pageEntry(int slot) {
    return (long) (slot >>> PAGE_BITS) * Integer.BYTES;
  }

  private void setNext(int link, Side side, int next) {
    links.setInt(link * LINK_BYTES + NEXT + side.offset, next);
  }

  private void setPrevious(int link, Side side, int previous) {
    links.setInt(link * LINK_BYTES + PREVIOUS + side.offset, previous);
  }

  /**
   * An end of a link. Each entity has a list of the links whose source it is, and one as target.
   */
  enum Side {
    SOURCE(0),
    TARGET(8);

    /** Where the side's eight bytes are, in each pair of such fields. */
    final int offset;

    Side(int offset) {
      this.offset = offset;
    }

    Side opposite() {
      return this == SOURCE ? TARGET : SOURCE;
    }
  }
}
