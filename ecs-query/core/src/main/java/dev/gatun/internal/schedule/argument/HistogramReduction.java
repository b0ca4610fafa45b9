package dev.gatun.internal.schedule.argument;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.Histogram;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Counts by bin on each thread, then adds the threads' counts. */
public final class HistogramReduction extends Reduction {
  private final List<Tally> parts = new CopyOnWriteArrayList<>();
  private final long[] totals;
  private final String kind;

  HistogramReduction(ReductionResult result, int bins) {
    super(result);
    this.totals = new long[bins];
    this.kind = bins + "-bin histogram";
  }

  @Override
  public Part newPart(RowCursor rows, AccessScope scope) {
    Tally part = new Tally(totals.length, scope);
    parts.add(part);
    return part;
  }

  @Override
  public void begin(int chunks) {
    for (int i = 0; i < parts.size(); i++) {
      Arrays.fill(parts.get(i).counts, 0);
    }
  }

  @Override
  String kind() {
    return kind;
  }

  @Override
  void publish(@Nullable Reduction earlier) {
    boolean changed = false;
    for (int bin = 0; bin < totals.length; bin++) {
      long total = earlier instanceof HistogramReduction histogram ? histogram.totals[bin] : 0;
      for (int i = 0; i < parts.size(); i++) {
        total += parts.get(i).counts[bin];
      }
      changed |= total != totals[bin];
      totals[bin] = total;
    }
    result.set(totals, changed);
  }

  /** One thread's counts. */
  public static final class Tally implements Histogram<Record>, Part {
    private final long[] counts;
    private final AccessScope scope;

    private Tally(int bins, AccessScope scope) {
      this.scope = scope;
      this.counts = new long[bins];
    }

    @Override
    public void add(int bin) {
      scope.checkConfined();
      if (bin < 0 || bin >= counts.length) {
        throw ScheduleError.BAD_SETTING.exception(
            "A histogram of %s bins has no bin %s. Clamp it, or give more bins."
                .formatted(counts.length, bin));
      }
      counts[bin]++;
    }

    @Override
    public void add(double value, double low, double high) {
      scope.checkConfined();
      if (!(low < high)) {
        throw ScheduleError.BAD_SETTING.exception(
            "A histogram's bounds are %s and %s. Give the lower one first.".formatted(low, high));
      }
      if (!Double.isNaN(value)) {
        long bin = (long) ((value - low) * counts.length / (high - low));
        counts[Math.clamp(bin, 0, counts.length - 1)]++;
      }
    }

    @Override
    public void leave(int chunk, int firstRow) {}
  }
}
