package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lots;
import dev.gatun.memory.Entities;
import dev.gatun.space.Space;
import dev.gatun.system.Claims;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The best claim on each prize in one round. A prize is an entity, or the complement of a cell's
 * number. The best does not depend on the order of asking, and a round ends with its tick, so there
 * is nothing to save.
 */
public final class Contest {
  private final EntityStore store;
  private final Numbering prizes = new Numbering();
  private long[] leaders = {};
  private long[] priorities = {};
  private long[] lots = {};

  /** Made when the round is first read. */
  private final Numbering winners = new Numbering();

  private long[] entitiesWon = {};
  private int[] cellsWon = {};
  private boolean settled = true;
  private long tick = -1;
  private long step;
  private long key;

  private Contest(EntityStore store) {
    this.store = store;
  }

  /** Joins the open round of this step, or starts one, and returns the key of the round's draws. */
  long open(long currentStep, long askersKey) {
    if (settled || tick != store.guard().ticks() || step != currentStep) {
      prizes.clear();
      settled = false;
      tick = store.guard().ticks();
      step = currentStep;
      key = askersKey;
    }
    return key;
  }

  void offer(long prize, long asker, long priority, long lot) {
    if (prize >= 0 && !store.isAlive(prize)) {
      return;
    }
    int known = prizes.size();
    int number = prizes.add(prize);
    if (number == leaders.length) {
      int length = Math.max(16, 2 * number);
      priorities = Arrays.copyOf(priorities, length);
      lots = Arrays.copyOf(lots, length);
      leaders = Arrays.copyOf(leaders, length);
    }
    if (number == known
        || priority > priorities[number]
        || (priority == priorities[number]
            && (lot > lots[number] || (lot == lots[number] && asker < leaders[number])))) {
      leaders[number] = asker;
      priorities[number] = priority;
      lots[number] = lot;
    }
  }

  /** Ends the round, and returns whether a reader in this step is to see it. Readers overlap. */
  private synchronized boolean settle(long currentStep) {
    if (tick != store.guard().ticks() || (step < 0 && currentStep < 0 && step != currentStep)) {
      return false;
    }
    if (!settled) {
      winners.clear();
      if (cellsWon.length < prizes.size()) {
        entitiesWon = new long[leaders.length];
        cellsWon = new int[leaders.length];
      }
      for (int number = 0; number < prizes.size(); number++) {
        award(leaders[number], prizes.key(number));
      }
      settled = true;
    }
    return true;
  }

  private void award(long entity, long prize) {
    int known = winners.size();
    int winner = winners.add(entity);
    if (winner == known) {
      entitiesWon[winner] = Entities.NONE;
      cellsWon[winner] = Space.NONE;
    }
    if (prize < 0 && Integer.compareUnsigned((int) ~prize, cellsWon[winner]) < 0) {
      cellsWon[winner] = (int) ~prize;
    } else if (prize >= 0
        && (entitiesWon[winner] == Entities.NONE || prize < entitiesWon[winner])) {
      entitiesWon[winner] = prize;
    }
  }

  /** What one system learns, on any number of threads. */
  public final class Results implements Claims<Object>, RunHook {
    private final AccessScope scope;
    private boolean current;

    public Results(AccessScope scope) {
      this.scope = scope;
    }

    @Override
    public void begin(long currentStep, long unused) {
      current = settle(currentStep);
    }

    @Override
    public boolean won(long entity) {
      return find(winners, entity) >= 0;
    }

    @Override
    public long entityWonBy(long entity) {
      int winner = find(winners, entity);
      return winner < 0 ? Entities.NONE : entitiesWon[winner];
    }

    @Override
    public int cellWonBy(long entity) {
      int winner = find(winners, entity);
      return winner < 0 ? Space.NONE : cellsWon[winner];
    }

    @Override
    public long winnerOf(long target) {
      return leaderOf(target < 0 ? Entities.NONE : target);
    }

    @Override
    public long winnerOfCell(int cell) {
      return leaderOf(cell < 0 ? Entities.NONE : ~(long) cell);
    }

    private long leaderOf(long prize) {
      int number = find(prizes, prize);
      return number < 0 ? Entities.NONE : leaders[number];
    }

    private int find(Numbering keys, long wanted) {
      scope.check();
      return current ? keys.find(wanted) : -1;
    }
  }

  /** The contests of one world, by the class that names each. */
  public static final class All implements SavedState.Unsaved {
    private final Map<Class<?>, Contest> byName = new HashMap<>();

    public Contest named(Class<?> name, EntityStore store) {
      return byName.computeIfAbsent(name, _ -> new Contest(store));
    }

    @Override
    public String name() {
      return "claims";
    }

    @Override
    public void close() {
      byName.clear();
    }
  }

  /** Numbers keys in the order in which they are added, in a hash table without objects. */
  private static final class Numbering {
    /** A key's number plus one, or zero. At most half are in use. */
    private int[] table = new int[32];

    private long[] keys = new long[16];
    private int size;

    int size() {
      return size;
    }

    long key(int number) {
      return keys[number];
    }

    /** Returns a negative number for a key that was not added. */
    int find(long key) {
      return table[placeOf(key)] - 1;
    }

    int add(long key) {
      if (size == keys.length) {
        grow();
      }
      int place = placeOf(key);
      if (table[place] == 0) {
        keys[size] = key;
        table[place] = ++size;
      }
      return table[place] - 1;
    }

    /** The last key leaves first, so that no search meets a gap. */
    void clear() {
      if (size > table.length / 16) {
        Arrays.fill(table, 0);
        size = 0;
      }
      while (size > 0) {
        table[placeOf(keys[--size])] = 0;
      }
    }

    private void grow() {
      keys = Arrays.copyOf(keys, 2 * size);
      table = new int[2 * keys.length];
      for (int number = 0; number < size; number++) {
        table[placeOf(keys[number])] = number + 1;
      }
    }

    private int placeOf(long key) {
      int mask = table.length - 1;
      int place = (int) Lots.mix(key) & mask;
      while (table[place] != 0 && keys[table[place] - 1] != key) {
        place = (place + 1) & mask;
      }
      return place;
    }
  }
}
