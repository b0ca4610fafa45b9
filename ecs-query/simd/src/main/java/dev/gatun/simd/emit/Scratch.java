package dev.gatun.simd.emit;

import dev.gatun.simd.plan.Temp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's room for the values that pass between stages. Emitted code uses it by name. */
public final class Scratch {
  private static final int[] NO_MARKS = new int[Temp.BLOCK];

  /** A search costs about as much as looking at so many rows. */
  private static final int FAR_APART = 24;

  /** A thread needs more than one if a row's side effect ticks a world. */
  private static final ThreadLocal<ArrayDeque<Scratch>> SPARE =
      ThreadLocal.withInitial(ArrayDeque::new);

  // The temps of each type.
  public int[][] ints = {};
  public long[][] longs = {};
  public float[][] floats = {};
  public double[][] doubles = {};
  public @Nullable Object[][] objects = {};

  /** The rows of the last block that scalar code ran, or the like in wasted work. */
  public int declined;

  /** The rows that {@link #list} found. */
  public final int[] listed = new int[Temp.PITCH];

  private final List<Compaction> compactions = new ArrayList<>();
  private final List<@Nullable Object> references = new ArrayList<>();
  private long[] observed = new long[64];
  private int count;
  private int recorded;
  private boolean comparing;
  private boolean same;

  /** Makes room for this many temps of each type. */
  public void reserve(int temps) {
    if (ints.length < temps) {
      ints = new int[temps][Temp.PITCH];
      longs = new long[temps][Temp.PITCH];
      floats = new float[temps][Temp.PITCH];
      doubles = new double[temps][Temp.PITCH];
      objects = new Object[temps][1];
    }
  }

  /** Returns one of this thread's spares, with room for this many temps of each type. */
  public static Scratch take(int temps) {
    Scratch scratch = SPARE.get().pollLast();
    if (scratch == null) {
      scratch = new Scratch();
    }
    scratch.reserve(temps);
    return scratch;
  }

  /** Lets go of the user's objects, and becomes a spare of this thread. */
  public void giveBack() {
    references.clear();
    SPARE.get().addLast(this);
  }

  /**
   * Returns the compaction for a loop inside so many other divergent ones, ready for its first
   * round.
   */
  Compaction startCompaction(int depth) {
    while (compactions.size() <= depth) {
      compactions.add(new Compaction(this));
    }
    compactions.get(depth).start();
    return compactions.get(depth);
  }

  static boolean any(int[] marks, int rows) {
    for (int row = 0; row < rows; row++) {
      if (marks[row] != 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Lists the rows of a range that are marked with a one, and returns how many. It searches for as
   * long as they are far apart, and then goes on with no branch to mispredict.
   */
  public int list(int[] marks, int from, int to) {
    int[] rows = listed;
    int count = 0;
    int row = from;
    while ((count - 2) * FAR_APART <= row - from) {
      int gap = Arrays.mismatch(marks, row, to, NO_MARKS, row, to);
      if (gap < 0) {
        return count;
      }
      rows[count++] = row + gap;
      row += gap + 1;
    }
    for (; row < to; row++) {
      rows[count] = row;
      count += marks[row];
    }
    return count;
  }

  /** Starts a record of the values that a plan revalidates. */
  public void startRecording() {
    count = 0;
    references.clear();
    comparing = false;
  }

  /** Starts to compare them with the record instead. */
  public void startComparing() {
    if (!comparing) {
      recorded = count;
    }
    count = 0;
    comparing = true;
    same = true;
  }

  public boolean matchesRecord() {
    return same && count == recorded;
  }

  void observe(long bits) {
    if (comparing) {
      same &= count < recorded && observed[count] == bits;
    } else {
      if (count == observed.length) {
        observed = Arrays.copyOf(observed, count * 2);
      }
      observed[count] = bits;
    }
    count++;
  }

  /** Observes an object as its place in a list, which only grows while recording. */
  void observe(@Nullable Object object) {
    if (comparing) {
      same &= count < recorded && isRecorded(observed[count], object);
      count++;
    } else {
      observe((long) references.size());
      references.add(object);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isRecorded(long place, @Nullable Object object) {
    return place >= 0 && place < references.size() && references.get((int) place) == object;
  }

  void observe(double value) {
    observe(Double.doubleToRawLongBits(value));
  }
}
