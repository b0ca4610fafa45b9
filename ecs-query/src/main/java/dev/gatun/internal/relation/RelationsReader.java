package dev.gatun.internal.relation;

import dev.gatun.internal.value.Permit;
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

  public RelationsReader(EntityGraph graph, Permit permit) {
    super(graph, permit);
  }

  @Override
  public boolean has(long source, Relation relation, long target) {
    return table(relation).find(source, target) != LinkTable.NONE;
  }

  @Override
  public long target(long source, Relation relation) {
    LinkTable table = table(relation);
    return table.end(table.first(source, Side.SOURCE), Side.TARGET);
  }

  @Override
  public long[] targets(long source, Relation relation) {
    return table(relation).others(source, Side.SOURCE);
  }

  @Override
  public long[] sources(Relation relation, long target) {
    return table(relation).others(target, Side.TARGET);
  }

  @Override
  public int targetCount(long source, Relation relation) {
    return table(relation).count(source, Side.SOURCE);
  }

  @Override
  public int sourceCount(Relation relation, long target) {
    return table(relation).count(target, Side.TARGET);
  }

  @Override
  public void forEachTarget(long source, Relation relation, LongConsumer action) {
    forEachOther(table(relation), source, Side.SOURCE, action);
  }

  @Override
  public void forEachSource(Relation relation, long target, LongConsumer action) {
    forEachOther(table(relation), target, Side.TARGET, action);
  }

  @Override
  public void forEachLink(Relation relation, LinkVisitor visitor) {
    LinkTable table = table(relation);
    long version = table.version();
    beginLoop();
    try {
      for (int slot = 0; slot < table.slotLimit(); slot++) {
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
    return table(relation).size();
  }

  @Override
  public List<Relation> inUse() {
    permit.check();
    return graph.links().all().stream()
        .filter(table -> table.size() > 0)
        .map(LinkTable::relation)
        .toList();
  }

  private LinkTable table(Relation relation) {
    permit.check();
    LinkTable table = graph.links().find(relation);
    return table == null ? UNUSED : table;
  }
}
