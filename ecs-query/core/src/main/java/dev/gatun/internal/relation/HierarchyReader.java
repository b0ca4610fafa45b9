package dev.gatun.internal.relation;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.LinkVisitor;
import java.util.function.LongConsumer;

/** The hierarchy as a system or the world reads it. */
public class HierarchyReader extends GraphReader implements Hierarchy {
  public HierarchyReader(EntityGraph graph, AccessScope scope) {
    super(graph, scope);
  }

  @Override
  public long parentOf(long child) {
    long seen = beginRead();
    try {
      return graph.forest().parentOf(child);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public long rootOf(long entity) {
    long seen = beginRead();
    try {
      Forest forest = graph.forest();
      long root = entity;
      for (long up = entity; up != Entities.NONE; up = forest.parentOf(up)) {
        root = up;
      }
      return root;
    } finally {
      endRead(seen);
    }
  }

  @Override
  public boolean isDescendantOf(long entity, long ancestor) {
    long seen = beginRead();
    try {
      return graph.forest().isInTree(entity, ancestor) && entity != ancestor;
    } finally {
      endRead(seen);
    }
  }

  @Override
  public int childCount(long parent) {
    long seen = beginRead();
    try {
      return graph.forest().table().count(parent, Side.TARGET);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public long firstChild(long parent) {
    long seen = beginRead();
    try {
      return graph.forest().firstChild(parent);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public long nextSibling(long child) {
    long seen = beginRead();
    try {
      return graph.forest().nextSibling(child);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public long[] children(long parent) {
    long seen = beginRead();
    try {
      return graph.forest().table().others(parent, Side.TARGET);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public void forEachChild(long parent, LongConsumer action) {
    forEachOther(forest().table(), parent, Side.TARGET, action);
  }

  @Override
  public long[] tree(long root) {
    long seen = beginRead();
    try {
      return graph.store().isAlive(root) ? graph.forest().tree(root) : new long[0];
    } finally {
      endRead(seen);
    }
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
    scope.check();
    return graph.forest();
  }
}
