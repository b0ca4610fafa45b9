package dev.gatun.memory.table;

import static java.util.Objects.requireNonNull;

import dev.gatun.memory.block.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sparse sets of one world that are in use, and which of them each entity is in.
 *
 * <p>The first few are simply asked, which costs adding and removing nothing. Each row of the
 * others names the sets before and after it in a ring of its entity's sets, so that a despawn costs
 * what the entity has. Rings name sets and not rows, so rows may move. Each passes through one more
 * set, which has a row for every entity that has a ring.
 */
public final class SparseSets {
  private static final int ASKED = 8;

  /**
   * The number of the set that all rings pass through. The others have their group's id plus one.
   */
  static final int HEAD = 0;

  final Runnable onMove;

  private final Budget budget;
  private final Set<SparseSet> inUse = new LinkedHashSet<>();
  private final List<SparseSet> asked = new ArrayList<>(0);
  private final SparseSet heads;
  private @Nullable SparseSet[] byNumber;

  /** The room of all linked sets and their drafts, which bounds the number of rings. */
  private long linkedCapacity;

  private int indexLimit;

  /** The size of {@link #inUse}, which each despawn asks for. */
  private int inUseCount;

  /** Made on demand. Racing readers at worst make it twice. */
  private @Nullable List<SparseSet> listed;

  /** {@code onMove} runs whenever values get other memory, even in a call that is then refused. */
  public SparseSets(Budget budget, Runnable onMove) {
    this.onMove = onMove;
    this.budget = budget;
    this.heads = SparseSet.ofRings(this);
    this.byNumber = new SparseSet[] {heads};
  }

  /**
   * Returns the sets that were given room and not closed since, in that order. All others are
   * empty. The list is immutable, and the same object until it would differ.
   */
  public List<SparseSet> inUse() {
    List<SparseSet> known = listed;
    if (known == null) {
      known = List.copyOf(inUse);
      listed = known;
    }
    return known;
  }

  /** Returns whether no set is in use. */
  public boolean isEmpty() {
    return inUseCount == 0;
  }

  /** Visits the sets that a living entity is in, in no fixed order. */
  public void forEachOf(long entity, Consumer<SparseSet> action) {
    for (int i = 0; i < asked.size(); i++) {
      if (asked.get(i).rowOf(entity) >= 0) {
        action.accept(asked.get(i));
      }
    }
    if (heads.rowOf(entity) >= 0) {
      for (int at = next(HEAD, entity); at != HEAD; at = next(at, entity)) {
        action.accept(set(at));
      }
    }
  }

  /** Takes a living entity out of all sets. */
  public void removeAll(long entity) {
    for (int i = 0; i < asked.size(); i++) {
      SparseSet set = asked.get(i);
      int row = set.rowOf(entity);
      if (row >= 0) {
        set.remove(row, entity);
      }
    }
    while (heads.size() > 0 && heads.rowOf(entity) >= 0) {
      SparseSet set = set(next(HEAD, entity));
      set.remove(set.rowOf(entity), entity);
    }
  }

  Budget budget() {
    return budget;
  }

  /** Takes a set into use, and returns whether its rows must be linked. */
  boolean enter(SparseSet set) {
    inUse.add(set);
    inUseCount = inUse.size();
    listed = null;
    if (asked.size() < ASKED) {
      asked.add(set);
      return false;
    }
    if (set.number() >= byNumber.length) {
      byNumber = Arrays.copyOf(byNumber, 2 * set.number());
    }
    byNumber[set.number()] = set;
    return true;
  }

  void leave(SparseSet set) {
    inUse.remove(set);
    inUseCount = inUse.size();
    listed = null;
    if (!asked.remove(set)) {
      byNumber[set.number()] = null;
    }
  }

  /** Makes room for a ring for each row that the linked sets have room for. */
  void reserveRings(int limit) {
    indexLimit = Math.max(indexLimit, limit);
    heads.reserve((int) Math.min(linkedCapacity, indexLimit) - heads.size(), indexLimit);
  }

  void countCapacity(long change) {
    linkedCapacity += change;
    if (linkedCapacity == 0) {
      heads.close();
      indexLimit = 0;
    }
  }

  void trimRings() {
    heads.trim();
  }

  /** Puts a new row at the start of its entity's ring. */
  void link(SparseSet set, int row) {
    long entity = set.entity(row);
    int head = heads.rowOf(entity);
    if (head < 0) {
      head = heads.add(entity, 0);
      heads.setNext(head, HEAD);
    }
    int first = heads.next(head);
    set.setPrevious(row, HEAD);
    set.setNext(row, first);
    heads.setNext(head, set.number());
    setPrevious(first, entity, set.number());
  }

  void unlink(SparseSet set, int row) {
    long entity = set.entity(row);
    int previous = set.previous(row);
    int next = set.next(row);
    if (previous == HEAD && next == HEAD) {
      heads.remove(heads.rowOf(entity), entity);
    } else {
      set(previous).setNext(set(previous).rowOf(entity), next);
      setPrevious(next, entity, previous);
    }
  }

  private void setPrevious(int number, long entity, int previous) {
    if (number != HEAD) {
      set(number).setPrevious(set(number).rowOf(entity), previous);
    }
  }

  private int next(int number, long entity) {
    return set(number).next(set(number).rowOf(entity));
  }

  private SparseSet set(int number) {
    return requireNonNull(byNumber[number]);
  }
}
