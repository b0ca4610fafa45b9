package dev.gatun.internal.relation;

import dev.gatun.relation.LinkVisitor;
import java.util.BitSet;

/**
 * Sorts links so that each follows those before it in its source's list and in its target's. Such
 * an order exists, as links are only appended, or inserted where a source has just one. It depends
 * on the lists alone, so equal worlds are saved alike.
 */
final class LinkingOrder {
  private LinkingOrder() {}

  static void visit(LinkTable table, LinkVisitor visitor) {
    BitSet reachedOnce = new BitSet();
    LongList ready = new LongList();
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      reach(table.firstAt(slot, Side.SOURCE), reachedOnce, ready);
      reach(table.firstAt(slot, Side.TARGET), reachedOnce, ready);
      while (ready.size() > 0) {
        int link = (int) ready.removeLast();
        visitor.visit(table.end(link, Side.SOURCE), table.end(link, Side.TARGET));
        reach(table.next(link, Side.SOURCE), reachedOnce, ready);
        reach(table.next(link, Side.TARGET), reachedOnce, ready);
      }
    }
  }

  private static void reach(int link, BitSet reachedOnce, LongList ready) {
    if (reachedOnce.get(link)) {
      ready.add(link);
    } else if (link != LinkTable.NONE) {
      reachedOnce.set(link);
    }
  }
}
