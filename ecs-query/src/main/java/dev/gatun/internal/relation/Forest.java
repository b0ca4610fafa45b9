package dev.gatun.internal.relation;

import dev.gatun.memory.Entities;
import dev.gatun.relation.Relation;

/** Walks the links of {@link Relation#CHILD_OF} as trees, with no stack. */
record Forest(LinkTable table) {
  long parentOf(long child) {
    return table.end(linkOf(child), Side.TARGET);
  }

  int linkOf(long child) {
    return table.first(child, Side.SOURCE);
  }

  long firstChild(long parent) {
    return table.end(table.first(parent, Side.TARGET), Side.SOURCE);
  }

  long nextSibling(long child) {
    int link = linkOf(child);
    return link == LinkTable.NONE
        ? Entities.NONE
        : table.end(table.next(link, Side.TARGET), Side.SOURCE);
  }

  /** Returns what follows the entity when the root's tree is walked depth first, or none. */
  long nextInTree(long entity, long root) {
    long next = firstChild(entity);
    for (long up = entity; next == Entities.NONE && up != root; up = parentOf(up)) {
      next = nextSibling(up);
    }
    return next;
  }

  long[] tree(long root) {
    LongList tree = new LongList();
    for (long entity = root; entity != Entities.NONE; entity = nextInTree(entity, root)) {
      tree.add(entity);
    }
    return tree.toArray();
  }

  /**
   * Returns whether the entity is the root or below it. It cannot be further down than the tree has
   * members, so the climb is paced by a walk of the tree, and the shorter of the two decides.
   */
  boolean isInTree(long entity, long root) {
    long pace = root;
    for (long up = entity; up != Entities.NONE && pace != Entities.NONE; up = parentOf(up)) {
      if (up == root) {
        return true;
      }
      pace = nextInTree(pace, root);
    }
    return false;
  }
}
