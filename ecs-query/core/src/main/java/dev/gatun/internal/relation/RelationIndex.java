package dev.gatun.internal.relation;

import dev.gatun.memory.Entities;
import java.util.Arrays;
import java.util.List;

/**
 * Lists for each entity slot the relations in which it has or had links, so that a despawn or a
 * copy need not ask all of them. It can be made again from the links, and so is no saved state. It
 * is on the heap, since a despawn must work at the memory budget.
 */
final class RelationIndex {
  private static final int END = 0;

  /** Each slot's first entry. Its list is sorted as the relations are. */
  private int[] firsts = new int[16];

  private int[] nexts = new int[16];
  private LinkTable[] tables = new LinkTable[16];
  private int highest;
  private int firstFree;

  /** Indexes the links of these tables, which are sorted. */
  void rebuild(List<LinkTable> sorted) {
    Arrays.fill(firsts, END);
    highest = 0;
    firstFree = END;
    // Backwards, so that each entry goes first in its list.
    for (int i = sorted.size() - 1; i >= 0; i--) {
      LinkTable table = sorted.get(i);
      for (int link = 1; link <= table.highestLink(); link++) {
        if (table.end(link, Side.SOURCE) != Entities.NONE) {
          add(table.end(link, Side.SOURCE), table);
          add(table.end(link, Side.TARGET), table);
        }
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  void add(long entity, LinkTable table) {
    int slot = Entities.index(entity);
    if (slot >= firsts.length) {
      firsts = Arrays.copyOf(firsts, (int) Math.min(Integer.MAX_VALUE - 8, slot * 3L / 2));
    }
    int before = END;
    int after = firsts[slot];
    for (;
        after != END && LinkTables.ORDER.compare(tables[after], table) < 0;
        after = nexts[after]) {
      before = after;
    }
    if (after != END && tables[after] == table) {
      return;
    }
    int entry = newEntry();
    tables[entry] = table;
    nexts[entry] = after;
    if (before == END) {
      firsts[slot] = entry;
    } else {
      nexts[before] = entry;
    }
  }

  void collect(long entity, List<LinkTable> into) {
    for (int entry = first(entity); entry != END; entry = nexts[entry]) {
      into.add(tables[entry]);
    }
  }

  void remove(long entity) {
    for (int entry; (entry = first(entity)) != END; ) {
      firsts[Entities.index(entity)] = nexts[entry];
      nexts[entry] = firstFree;
      firstFree = entry;
    }
  }

  private int first(long entity) {
    return Entities.index(entity) < firsts.length ? firsts[Entities.index(entity)] : END;
  }

  private int newEntry() {
    int entry = firstFree;
    if (entry != END) {
      firstFree = nexts[entry];
      return entry;
    } else if (highest + 1 == nexts.length) {
      nexts = Arrays.copyOf(nexts, 2 * nexts.length);
      tables = Arrays.copyOf(tables, nexts.length);
    }
    return ++highest;
  }
}
