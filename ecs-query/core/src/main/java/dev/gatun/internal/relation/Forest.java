package dev.gatun.internal.relation;

import dev.gatun.internal.relation.LinkTable.Side;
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

  /** Returns the link after this one when the root's tree is walked depth first, or none. */
  int nextInTree(int link, long root) {
    int next = table.firstAt(Entities.index(table.end(link, Side.SOURCE)), Side.TARGET);
    // Only another thread's change can take the link to none, and the caller then throws.
    while (next == LinkTable.NONE && link != LinkTable.NONE) {
      next = table.next(link, Side.TARGET);
      long parent = table.end(link, Side.TARGET);
      if (next != LinkTable.NONE || parent == root) {
        break;
      }
      link = table.firstAt(Entities.index(parent), Side.SOURCE);
    }
    return next;
  }

  long[] tree(long root) {
    LongList tree = new LongList();
    tree.add(root);
    for (int link = table.first(root, Side.TARGET);
        link != LinkTable.NONE;
        link = nextInTree(link, root)) {
      tree.add(table.end(link, Side.SOURCE));
    }
    return tree.toArray();
  }

  /**
   * Returns whether the entity is the root or below it. It cannot be further down than the tree has
   * members, so the climb is paced by a walk of the tree, and the shorter of the two decides.
   */
  boolean isInTree(long entity, long root) {
    long up = entity;
    for (int pace = table.first(root, Side.TARGET);
        pace != LinkTable.NONE && up != root && up != Entities.NONE;
        pace = nextInTree(pace, root)) {
      up = parentOf(up);
    }
    return up == root && root != Entities.NONE;
  }
}
