package dev.gatun.internal.relation;

import dev.gatun.error.RelationError;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.block.Budget;
import dev.gatun.relation.Relation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A world's relations. */
public final class LinkTables {
  private final Budget budget;
  private final Map<String, LinkTable> byName = new HashMap<>();
  private final List<LinkTable> sorted = new ArrayList<>();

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
        unused.close();
      }
      sorted.add(table);
      sorted.sort(Comparator.comparing(each -> each.relation().name()));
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
