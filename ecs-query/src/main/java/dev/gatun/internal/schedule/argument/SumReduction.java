package dev.gatun.internal.schedule.argument;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.Sum;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Sums each chunk on one thread, then the chunks in order. */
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

  SumReduction(Result result) {
    super(result);
    totals = new double[result.fields().size()];
  }

  @Override
  public Part newPart(RowCursor rows) {
    Adder part = new Adder(rows instanceof RowPointer row ? row : new RowPointer(Permit.NONE));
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
    }
  }

  @Override
  public void finish() {
    for (int field = 0; field < totals.length; field++) {
      double total = 0;
      for (int i = 0; i < chunks; i++) {
        total += byChunk[i * totals.length + field];
      }
      totals[field] = total;
    }
    result.set(totals);
  }

  private RuntimeException refusal(String fault, String remedy) {
    return ScheduleError.BAD_SETTING.exception(
        "The sum %s(%s) %s. %s."
            .formatted(result.name(), String.join(", ", result.fields()), fault, remedy));
  }

  /** One thread's partial sums for its current chunk, field after field. */
  public final class Adder implements Sum<Record>, Part {
    private final RowPointer rows;
    private final int fields = totals.length;
    private final double[] partials = new double[PADDING + fields * PARTIALS + PADDING];

    private Adder(RowPointer rows) {
      this.rows = rows;
    }

    @Override
    public void add(double value) {
      partials[start(1)] += value;
    }

    @Override
    public void add(double a, double b) {
      int at = start(2);
      partials[at] += a;
      partials[at + PARTIALS] += b;
    }

    @Override
    public void add(double a, double b, double c) {
      int at = start(3);
      partials[at] += a;
      partials[at + PARTIALS] += b;
      partials[at + 2 * PARTIALS] += c;
    }

    @Override
    public void add(double a, double b, double c, double d) {
      int at = start(4);
      partials[at] += a;
      partials[at + PARTIALS] += b;
      partials[at + 2 * PARTIALS] += c;
      partials[at + 3 * PARTIALS] += d;
    }

    @Override
    public void add(double a, double b, double c, double d, double e) {
      int at = start(5);
      partials[at] += a;
      partials[at + PARTIALS] += b;
      partials[at + 2 * PARTIALS] += c;
      partials[at + 3 * PARTIALS] += d;
      partials[at + 4 * PARTIALS] += e;
    }

    @Override
    public void add(double a, double b, double c, double d, double e, double f) {
      int at = start(6);
      partials[at] += a;
      partials[at + PARTIALS] += b;
      partials[at + 2 * PARTIALS] += c;
      partials[at + 3 * PARTIALS] += d;
      partials[at + 4 * PARTIALS] += e;
      partials[at + 5 * PARTIALS] += f;
    }

    @Override
    public void addTo(int field, double value) {
      if (field < 0 || field >= fields) {
        throw refusal("has no field " + field, "Give addTo 0 to " + (fields - 1));
      }
      partials[start(fields) + field * PARTIALS] += value;
    }

    @Override
    public void leave(int chunk, int firstRow) {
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
      if (count != fields) {
        throw wrongCount(count);
      }
      return PADDING + (rows.row() & (PARTIALS - 1));
    }

    private RuntimeException wrongCount(int count) {
      return refusal(
          "was given " + (count == 1 ? "1 number" : count + " numbers"),
          "Give add one for each field, or call addTo");
    }
  }
}
