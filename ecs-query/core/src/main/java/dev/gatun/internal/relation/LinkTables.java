package dev.gatun.internal.relation;

import dev.gatun.error.RelationError;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.block.Budget;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import java.util.ArrayList;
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
}
