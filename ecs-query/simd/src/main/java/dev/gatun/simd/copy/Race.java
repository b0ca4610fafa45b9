package dev.gatun.simd.copy;

import dev.gatun.simd.source.RowLoop;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs rows through the faster of two loops that give the same result, where that depends on the
 * data. At growing intervals, each call starts with a heat, in which both run a few of its rows
 * against the clock. Threads that race for the counters only spoil a heat.
 */
public final class Race implements RowLoop {
  static final int HEATS = 32;
  static final long FIRST_INTERVAL = 1 << 21;

  /** The other loop takes over if it wins so many heats, each by more than a tenth. */
  private static final int WINS = 24;

  private static final long LAST_INTERVAL = 1 << 26;

  // The rows that each loop runs in a heat. They are few while the other loop is far behind.
  private static final int FEWEST_ROWS = 64;
  private static final int MOST_ROWS = 4096;
  private static final int FAR_BEHIND = 3;

  /** So many heats do not count if the other loop is far behind, as it is until it is compiled. */
  private static final int PRACTICE_HEATS = 4096;

  private final RowLoop first;
  private final RowLoop second;
  private final LongSupplier clock;
  private long interval = FIRST_INTERVAL;
  private long rowsUntilDue = FIRST_INTERVAL;
  private int heatRows = FEWEST_ROWS;
  private int practiceLeft = PRACTICE_HEATS;
  private int heats;
  private int wins;
  private boolean secondLeads;

  /** The first loop leads at the start. */
  public Race(RowLoop first, RowLoop second) {
    this(first, second, System::nanoTime);
  }

  Race(RowLoop first, RowLoop second, LongSupplier clock) {
    this.first = first;
    this.second = second;
    this.clock = clock;
  }

  public boolean secondLeads() {
    return secondLeads;
  }

  @Override
  public void run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception {
    rowsUntilDue -= to - from;
    if (rowsUntilDue < 0 && to - from >= 4 * FEWEST_ROWS) {
      int rows = Math.min(heatRows, (to - from) / 2) & -FEWEST_ROWS;
      runHeat(arguments, cursor, from, rows);
      from += 2 * rows;
    }
    if (from < to && secondLeads) {
      second.run(arguments, cursor, from, to);
    } else if (from < to) {
      first.run(arguments, cursor, from, to);
    }
  }

  private void runHeat(@Nullable Object[] arguments, Object cursor, int from, int rows)
      throws Exception {
    // They take turns to go first, since that one meets the cold cache.
    boolean leaderFirst = heats % 2 == 0;
    boolean swapped = leaderFirst == secondLeads;
    long start = clock.getAsLong();
    (swapped ? second : first).run(arguments, cursor, from, from + rows);
    long middle = clock.getAsLong();
    (swapped ? first : second).run(arguments, cursor, from + rows, from + 2 * rows);
    long end = clock.getAsLong();
    long leader = leaderFirst ? middle - start : end - middle;
    record(leader, end - start - leader);
  }

  private void record(long leader, long other) {
    boolean farBehind = other > FAR_BEHIND * leader;
    heatRows = farBehind ? FEWEST_ROWS : Math.min(4 * heatRows, MOST_ROWS);
    if (farBehind && practiceLeft > 0) {
      practiceLeft--;
      return;
    }
    wins += other + other / 10 < leader ? 1 : 0;
    if (++heats >= HEATS || heats - wins > HEATS - WINS) {
      secondLeads ^= wins >= WINS;
      heats = 0;
      wins = 0;
      interval = Math.min(2 * interval, LAST_INTERVAL);
      rowsUntilDue = interval;
    }
  }
}
