package dev.gatun.internal.relation;

import dev.gatun.internal.value.Permit;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.LinkVisitor;
import java.util.function.LongConsumer;

/** The hierarchy as a system or the world reads it. */
public class HierarchyReader extends GraphReader implements Hierarchy {
  public HierarchyReader(EntityGraph graph, Permit permit) {
    super(graph, permit);
  }

  @Override
  public long parentOf(long child) {
    return forest().parentOf(child);
  }

  @Override
  public long rootOf(long entity) {
    Forest forest = forest();
    long root = entity;
    for (long up = entity; up != Entities.NONE; up = forest.parentOf(up)) {
      root = up;
    }
    return root;
  }

  @Override
  public boolean isDescendantOf(long entity, long ancestor) {
    return forest().isInTree(entity, ancestor) && entity != ancestor;
  }

  @Override
  public int childCount(long parent) {
    return forest().table().count(parent, Side.TARGET);
  }

  @Override
  public long firstChild(long parent) {
    return forest().firstChild(parent);
  }

  @Override
  public long nextSibling(long child) {
    return forest().nextSibling(child);
  }

  @Override
  public long[] children(long parent) {
    return forest().table().others(parent, Side.TARGET);
  }

  @Override
  public void forEachChild(long parent, LongConsumer action) {
    forEachOther(forest().table(), parent, Side.TARGET, action);
  }

  @Override
  public long[] tree(long root) {
    Forest forest = forest();
    return graph.store().isAlive(root) ? forest.tree(root) : new long[0];
  }

  @Override
  public void forEachInTree(long root, LongConsumer action) {
    Forest forest = forest();
    if (graph.store().isAlive(root)) {
      beginLoop();
      try {
        walk(forest, root, (entity, _) -> action.accept(entity));
      } finally {
        endLoop();
      }
    }
  }

  @Override
  public void forEachParentFirst(LinkVisitor visitor) {
    Forest forest = forest();
    LinkTable table = forest.table();
    beginLoop();
    try {
      for (int slot = 0; slot < table.slotLimit(); slot++) {
        int link = table.firstAt(slot, Side.TARGET);
        if (link != LinkTable.NONE && table.firstAt(slot, Side.SOURCE) == LinkTable.NONE) {
          walk(forest, table.end(link, Side.TARGET), visitor);
        }
      }
    } finally {
      endLoop();
    }
  }

  @Override
  public long version() {
    return forest().table().version();
  }

  private void walk(Forest forest, long root, LinkVisitor visitor) {
    LinkTable table = forest.table();
    long version = table.version();
    visitor.visit(root, forest.parentOf(root));
    checkUnchanged(table, version);
    for (int link = table.first(root, Side.TARGET);
        link != LinkTable.NONE;
        link = forest.nextInTree(link, root)) {
      visitor.visit(table.end(link, Side.SOURCE), table.end(link, Side.TARGET));
      checkUnchanged(table, version);
    }
  }

  private Forest forest() {
    permit.check();
    return graph.forest();
  }
}
