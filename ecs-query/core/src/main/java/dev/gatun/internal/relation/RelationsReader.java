package dev.gatun.internal.relation;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.block.Budget;
import dev.gatun.relation.LinkVisitor;
import dev.gatun.relation.Relation;
import dev.gatun.relation.Relations;
import java.util.List;
import java.util.function.LongConsumer;

/** The relations as a system or the world reads them. */
public class RelationsReader extends GraphReader implements Relations {
  /** Stands for any relation that the world has not seen. It never holds memory. */
  private static final LinkTable UNUSED = new LinkTable(Relation.CHILD_OF, new Budget(0));

  public RelationsReader(EntityGraph graph, AccessScope scope) {
    super(graph, scope);
  }

  @Override
  public boolean has(long source, Relation relation, long target) {
    long seen = beginRead();
    try {
      return table(relation).find(source, target) != LinkTable.NONE;
    } finally {
      endRead(seen);
    }
  }

  @Override
  public long target(long source, Relation relation) {
    long seen = beginRead();
    try {
      LinkTable table = table(relation);
      return table.end(table.first(source, Side.SOURCE), Side.TARGET);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public long[] targets(long source, Relation relation) {
    long seen = beginRead();
    try {
      return table(relation).others(source, Side.SOURCE);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public long[] sources(Relation relation, long target) {
    long seen = beginRead();
    try {
      return table(relation).others(target, Side.TARGET);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public int targetCount(long source, Relation relation) {
    long seen = beginRead();
    try {
      return table(relation).count(source, Side.SOURCE);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public int sourceCount(Relation relation, long target) {
    long seen = beginRead();
    try {
      return table(relation).count(target, Side.TARGET);
    } finally {
      endRead(seen);
    }
  }

  @Override
  public void forEachTarget(long source, Relation relation, LongConsumer action) {
    scope.check();
    forEachOther(table(relation), source, Side.SOURCE, action);
  }

  @Override
  public void forEachSource(Relation relation, long target, LongConsumer action) {
    scope.check();
    forEachOther(table(relation), target, Side.TARGET, action);
  }

  @Override
  public void forEachLink(Relation relation, LinkVisitor visitor) {
    scope.check();
    LinkTable table = table(relation);
    long version = table.version();
    beginLoop();
    try {
      for (int slot = 0; slot < table.slotLimit(); slot = table.nextSlot(slot)) {
        for (int link = table.firstAt(slot, Side.SOURCE);
            link != LinkTable.NONE;
            link = table.next(link, Side.SOURCE)) {
          visitor.visit(table.end(link, Side.SOURCE), table.end(link, Side.TARGET));
          checkUnchanged(table, version);
        }
      }
    } finally {
      endLoop();
    }
  }

  @Override
  public int linkCount(Relation relation) {
    long seen = beginRead();
    try {
      return table(relation).size();
    } finally {
      endRead(seen);
    }
  }

  @Override
  public List<Relation> inUse() {
    long seen = beginRead();
    try {
      return graph.links().all().stream()
          .filter(table -> table.size() > 0)
          .map(LinkTable::relation)
          .toList();
    } finally {
      endRead(seen);
    }
  }

  private LinkTable table(Relation relation) {
    LinkTable table = graph.links().find(relation);
    return table == null ? UNUSED : table;
  }
}
