package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lots;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.Claims;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What one system's threads ask for in one contest, which hears of it when the system ends. */
public final class Asks implements RunHook {
  /** The prize, the asker and the priority. */
  private static final int WORDS = 3;

  private final Contest contest;
  private final List<Part> parts = new CopyOnWriteArrayList<>();
  private long step;
  private long key;

  public Asks(Contest contest) {
    this.contest = contest;
  }

  /** Returns the part of a thread that is at {@code rows}. */
  public Claims.Writer<Object> newPart(RowCursor rows, AccessScope scope) {
    Part part = new Part(rows, scope);
    parts.add(part);
    return part;
  }

  @Override
  public void begin(long currentStep, long runKey) {
    step = currentStep;
    // The askers' own random numbers come from the key itself.
    key = Lots.mix(~runKey);
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).size = 0;
    }
  }

  @Override
  public void finish() {
    long roundKey = contest.open(step, key);
    for (int i = 0; i < parts.size(); i++) {
      long[] words = parts.get(i).words;
      for (int at = 0, end = parts.get(i).size; at < end; at += WORDS) {
        long lot = Lots.of(Lots.of(roundKey, words[at]), words[at + 1]);
        contest.offer(words[at], words[at + 1], words[at + 2], lot);
      }
    }
  }

  private static final class Part implements Claims.Writer<Object> {
    private final RowCursor rows;
    private final AccessScope scope;
    private long[] words = new long[16 * WORDS];
    private int size;

    Part(RowCursor rows, AccessScope scope) {
      this.rows = rows;
      this.scope = scope;
    }

    @Override
    public void ask(long target) {
      ask(target, 0);
    }

    @Override
    public void ask(long target, double priority) {
      add(target > 0, target, priority);
    }

    @Override
    public void askCell(int cell) {
      askCell(cell, 0);
    }

    @Override
    public void askCell(int cell, double priority) {
      add(cell >= 0, ~(long) cell, priority);
    }

    private void add(boolean exists, long prize, double priority) {
      scope.checkConfined();
      if (!exists) {
        return;
      }
      if (size == words.length) {
        words = Arrays.copyOf(words, 2 * size);
      }
      words[size++] = prize;
      words[size++] = rows.entity();
      // Bits that are in the order of the numbers, with both zeros alike.
      long bits = Double.doubleToLongBits(priority + 0.0);
      words[size++] = Double.isNaN(priority) ? Long.MIN_VALUE : bits ^ (bits >> 63 >>> 1);
    }
  }
}
