package dev.gatun.internal.relation;

import dev.gatun.error.RelationError;
import dev.gatun.internal.relation.LinkTable.Side;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.block.Budget;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A world's relations. */
public final class LinkTables {
  static final Comparator<LinkTable> ORDER = Comparator.comparing(table -> table.relation().name());

  /** Up to so many relations, asking each of them is quicker than keeping an index. */
  private static final int FEW = 8;

  private final Budget budget;
  private final Map<String, LinkTable> byName = new HashMap<>();
  private final List<LinkTable> sorted = new ArrayList<>();
  private final List<LinkTable> refusing = new ArrayList<>();
  private final List<LinkTable> found = new ArrayList<>();
  private final RelationIndex index = new RelationIndex();

  /** Whether the index is up to date. It is made when it is first needed. */
  private volatile boolean indexed;

  LinkTables(Budget budget) {
    this.budget = budget;
  }

  /**
   * Returns the tables by name, so that the order of first use decides nothing. Some may be empty.
   * Never change the list.
   */
  public List<LinkTable> all() {
    return sorted;
  }

  /** Returns the relation's table, which is made if need be. */
  public LinkTable of(Relation relation) {
    LinkTable table = find(relation);
    if (table == null) {
      table = new LinkTable(relation, budget);
      LinkTable unused = byName.put(relation.name(), table);
      if (unused != null) {
        sorted.remove(unused);
        refusing.remove(unused);
        unused.close();
        indexed = false;
      }
      sorted.add(-Collections.binarySearch(sorted, table, ORDER) - 1, table);
      if (relation.cleanup() == Cleanup.REFUSE) {
        refusing.add(table);
      }
    }
    return table;
  }

  /**
   * Changes nothing, so systems may call it at once. A definition binds its name only while it has
   * links, as nothing else of it is saved.
   */
  @Nullable LinkTable find(Relation relation) {
    LinkTable table = byName.get(relation.name());
    if (table == null || table.relation().equals(relation)) {
      return table;
    }
    if (table.size() == 0 && !table.relation().equals(Relation.CHILD_OF)) {
      return null;
    }
    throw RelationError.RELATION_COLLISION.exception(
        "This world has %s, and is given %s. Use the first definition, or rename one."
            .formatted(table.relation(), relation));
  }

  /** Returns the table that has the relation's name, whatever its definition. */
  @Nullable LinkTable named(Relation relation) {
    return byName.get(relation.name());
  }

  /** Adds a new link in reserved room. Among the target's it goes before another, or last. */
  void add(LinkTable table, long source, long target, int before) {
    if (indexed && !table.touches(source)) {
      index.add(source, table);
    }
    if (indexed && !table.touches(target)) {
      index.add(target, table);
    }
    table.add(source, target, before);
  }

  /**
   * Returns, by name, at least the tables in which the entity has links. Only a change may call it,
   * as the next call reuses the list.
   */
  List<LinkTable> tablesOf(long entity) {
    found.clear();
    return tablesOf(entity, found);
  }

  /** Does so for any thread, in the given list or one that must not be changed. */
  List<LinkTable> tablesOf(long entity, List<LinkTable> room) {
    if (sorted.size() <= FEW) {
      return sorted;
    } else if (!indexed) {
      buildIndex();
    }
    index.collect(entity, room);
    return room;
  }

  /** Returns whether the entity has a link, or is listed as if it had. */
  boolean touches(long entity) {
    List<LinkTable> tables = tablesOf(entity);
    for (int i = 0; i < tables.size(); i++) {
      if (indexed
          || tables.get(i).first(entity, Side.SOURCE) != LinkTable.NONE
          || tables.get(i).first(entity, Side.TARGET) != LinkTable.NONE) {
        return true;
      }
    }
    return false;
  }

  /** Says that the entity has lost all its links for good. */
  void despawned(long entity) {
    if (indexed) {
      index.remove(entity);
    }
  }

  /** Removes all links, for a restore to write its own into the tables. */
  void clear() {
    indexed = false;
    for (int i = 0; i < sorted.size(); i++) {
      sorted.get(i).clear();
    }
  }

  /** Returns false if no link can refuse a despawn. */
  boolean mayRefuse() {
    for (int i = 0; i < refusing.size(); i++) {
      if (i == FEW || refusing.get(i).size() > 0) {
        return true;
      }
    }
    return false;
  }

  private synchronized void buildIndex() {
    if (!indexed) {
      index.rebuild(sorted);
      indexed = true;
    }
  }

  long hash() {
    long hash = 0;
    for (LinkTable table : sorted) {
      hash = table.size() == 0 ? hash : Hashes.mix(hash, table.hash());
    }
    return hash;
  }

  void close() {
    sorted.forEach(LinkTable::close);
  }

  /**
   * Lists for each entity slot the relations in which it has or had links, so that a despawn or a
   * copy need not ask all of them. It can be made again from the links, and so is no saved state.
   * It is on the heap, since a despawn must work at the memory budget.
   */
  private static final class RelationIndex {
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
}
