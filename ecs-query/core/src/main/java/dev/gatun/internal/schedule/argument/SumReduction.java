package dev.gatun.internal.schedule.argument;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.Sum;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Sums each chunk, then the chunks in order. A chunk that threads share is summed at the end. */
public final class SumReduction extends Reduction {
  /** Row {@code r} adds to the partial sum {@code r % PARTIALS}. */
  public static final int PARTIALS = 16;

  /** Doubles in two cache lines, which keep the partial sums of two threads apart. */
  private static final int PADDING = 16;

  private final List<Adder> parts = new CopyOnWriteArrayList<>();
  private final double[] totals;

  /** The sums of each chunk's fields, chunk after chunk. */
  private double[] byChunk = {};

  private int chunks;

  SumReduction(ReductionResult result) {
    super(result);
    totals = new double[result.fields().size()];
  }

  @Override
  public Part newPart(RowCursor rows, AccessScope scope) {
    Adder part = new Adder(rows instanceof RowPointer row ? row : new RowPointer(scope), scope);
    parts.add(part);
    return part;
  }

  @Override
  public void begin(int chunkCount) {
    chunks = chunkCount;
    if (byChunk.length < chunks * totals.length) {
      byChunk = new double[2 * chunks * totals.length];
    }
    for (int i = 0; i < parts.size(); i++) {
      Arrays.fill(parts.get(i).partials, 0);
      parts.get(i).log.clear();
    }
  }

  @Override
  String kind() {
    return "sum";
  }

  @Override
  void publish(@Nullable Reduction earlier) {
    replayLogs();
    for (int field = 0; field < totals.length; field++) {
      double total = 0;
      for (int i = 0; i < chunks; i++) {
        total += byChunk[i * totals.length + field];
      }
      totals[field] = earlier instanceof SumReduction sum ? sum.totals[field] + total : total;
    }
    result.set(totals);
  }

  private void replayLogs() {
    Adder adder = parts.getFirst();
    for (SumLog log = nextLog(); log.nextChunk() < chunks; ) {
      int chunk = log.nextChunk();
      for (; log.nextChunk() == chunk; log = nextLog()) {
        log.replay(adder.partials, PADDING);
      }
      adder.fold(chunk);
    }
  }

  private SumLog nextLog() {
    SumLog next = parts.getFirst().log;
    for (int i = 1; i < parts.size(); i++) {
      next = parts.get(i).log.nextPlace() < next.nextPlace() ? parts.get(i).log : next;
    }
    return next;
  }

  private RuntimeException refusal(String fault, String remedy) {
    return ScheduleError.BAD_SETTING.exception(
        "The sum %s(%s) %s. %s."
            .formatted(result.name(), String.join(", ", result.fields()), fault, remedy));
  }

  /** One thread's partial sums for its current chunk, field after field. */
  public final class Adder implements Sum<Record>, Part {
    private final RowPointer rows;
    private final AccessScope scope;
    private final int fields = totals.length;
    private final double[] partials = new double[PADDING + fields * PARTIALS + PADDING];
    private final SumLog log = new SumLog(fields);
    private boolean logs;

    /** Where numbers go: the partial sums, or the log's array. */
    private double[] target = partials;

    private Adder(RowPointer rows, AccessScope scope) {
      this.scope = scope;
      this.rows = rows;
    }

    @Override
    public void add(double value) {
      int at = start(1);
      target[at] += value;
    }

    @Override
    public void add(double a, double b) {
      int at = start(2);
      target[at] += a;
      target[at + PARTIALS] += b;
    }

    @Override
    public void add(double a, double b, double c) {
      int at = start(3);
      target[at] += a;
      target[at + PARTIALS] += b;
      target[at + 2 * PARTIALS] += c;
    }

    @Override
    public void add(double a, double b, double c, double d) {
      int at = start(4);
      target[at] += a;
      target[at + PARTIALS] += b;
      target[at + 2 * PARTIALS] += c;
      target[at + 3 * PARTIALS] += d;
    }

    @Override
    public void add(double a, double b, double c, double d, double e) {
      int at = start(5);
      target[at] += a;
      target[at + PARTIALS] += b;
      target[at + 2 * PARTIALS] += c;
      target[at + 3 * PARTIALS] += d;
      target[at + 4 * PARTIALS] += e;
    }

    @Override
    public void add(double a, double b, double c, double d, double e, double f) {
      int at = start(6);
      target[at] += a;
      target[at + PARTIALS] += b;
      target[at + 2 * PARTIALS] += c;
      target[at + 3 * PARTIALS] += d;
      target[at + 4 * PARTIALS] += e;
      target[at + 5 * PARTIALS] += f;
    }

    @Override
    public void addTo(int field, double value) {
      if (field < 0 || field >= fields) {
        throw refusal("has no field " + field, "Give addTo 0 to " + (fields - 1));
      }
      int at = start(fields);
      target[at + field * PARTIALS] += value;
    }

    @Override
    public void enter(boolean wholeChunk) {
      logs = !wholeChunk;
      target = logs ? log.numbers() : partials;
    }

    @Override
    public void leave(int chunk, int firstRow) {
      if (logs) {
        log.endPart(chunk, firstRow);
      } else {
        fold(chunk);
      }
    }

    private void fold(int chunk) {
      for (int field = 0; field < fields; field++) {
        int first = PADDING + field * PARTIALS;
        double total = 0;
        for (int i = first; i < first + PARTIALS; i++) {
          total += partials[i];
          partials[i] = 0;
        }
        byChunk[chunk * fields + field] = total;
      }
    }

    /** Returns the place of the current row's first field, for a call with this many numbers. */
    private int start(int count) {
      scope.checkConfined();
      if (count != fields) {
        throw wrongCount(count);
      }
      int partial = rows.row() & (PARTIALS - 1);
      return logs ? reserve(partial) : PADDING + partial;
    }

    private int reserve(int partial) {
      int at = log.reserve(partial);
      target = log.numbers();
      return at;
    }

    private RuntimeException wrongCount(int count) {
      return refusal(
          "was given " + (count == 1 ? "1 number" : count + " numbers"),
          "Give add one for each field, or call addTo");
    }
  }
}
