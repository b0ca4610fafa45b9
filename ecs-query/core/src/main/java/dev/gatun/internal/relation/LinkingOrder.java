package dev.gatun.internal.relation;

import dev.gatun.internal.relation.LinkTable.Side;
import dev.gatun.relation.LinkVisitor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sorts links so that each follows those before it in its source's list and in its target's. Such
 * an order exists, as links are only appended, or inserted where a source has just one. It depends
 * on the lists alone, so equal worlds are saved alike.
 */
public final class LinkingOrder {
  private LinkingOrder() {}

  static void visit(LinkTable table, LinkVisitor visitor) {
    BitSet reachedOnce = new BitSet();
    LongList ready = new LongList();
    for (int slot = 0; slot < table.slotLimit(); slot = table.nextSlot(slot)) {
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

  /** Sorts some of a table's links, which come source by source and in each source's order. */
  static int[] among(LinkTable table, int[] links) {
    Map<Long, List<Integer>> bySource = new LinkedHashMap<>();
    Map<Long, List<Integer>> byTarget = new LinkedHashMap<>();
    for (int link : links) {
      bySource.computeIfAbsent(table.end(link, Side.SOURCE), _ -> new ArrayList<>()).add(link);
      byTarget.computeIfAbsent(table.end(link, Side.TARGET), _ -> new ArrayList<>()).add(link);
    }
    List<List<Integer>> lists = new ArrayList<>(bySource.values());
    byTarget.forEach((target, some) -> lists.add(inTargetsOrder(table, target, some)));
    return merge(lists).stream().mapToInt(Integer::intValue).toArray();
  }

  /**
   * Returns the members of the lists, each after those before it in any list. Members whose lists
   * contradict each other are left out.
   */
  public static <T> List<T> merge(Collection<List<T>> lists) {
    Map<T, Integer> waiting = new LinkedHashMap<>();
    Map<T, List<T>> followers = new HashMap<>();
    for (List<T> list : lists) {
      for (int i = 0; i < list.size(); i++) {
        waiting.merge(list.get(i), Math.min(i, 1), Integer::sum);
        if (i > 0) {
          followers.computeIfAbsent(list.get(i - 1), _ -> new ArrayList<>(2)).add(list.get(i));
        }
      }
    }
    List<T> merged = new ArrayList<>();
    waiting.forEach((member, count) -> {
      if (count == 0) {
        merged.add(member);
      }
    });
    for (int i = 0; i < merged.size(); i++) {
      for (T follower : followers.getOrDefault(merged.get(i), List.of())) {
        if (waiting.merge(follower, -1, Integer::sum) == 0) {
          merged.add(follower);
        }
      }
    }
    return merged;
  }

  /** Searches outwards from one of the links, as their target may have a great many others. */
  private static List<Integer> inTargetsOrder(LinkTable table, long target, List<Integer> links) {
    Set<Integer> missing = new HashSet<>(links);
    ArrayDeque<Integer> sorted = new ArrayDeque<>();
    int first = table.first(target, Side.TARGET);
    for (int down = links.getFirst(), up = down; !missing.isEmpty(); ) {
      if (down != LinkTable.NONE) {
        if (missing.remove(down)) {
          sorted.addLast(down);
        }
        down = table.next(down, Side.TARGET);
      }
      if (up != first) {
        up = table.previous(up, Side.TARGET);
        if (missing.remove(up)) {
          sorted.addFirst(up);
        }
      }
    }
    return List.copyOf(sorted);
  }

  private static void reach(int link, BitSet reachedOnce, LongList ready) {
    if (reachedOnce.get(link)) {
      ready.add(link);
    } else if (link != LinkTable.NONE) {
      reachedOnce.set(link);
    }
  }
}
