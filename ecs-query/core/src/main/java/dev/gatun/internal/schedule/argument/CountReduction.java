package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.Count;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Sums whole numbers, whose order does not matter. */
public final class CountReduction extends Reduction {
  private final List<Counter> parts = new CopyOnWriteArrayList<>();
  private long total;

  CountReduction(ReductionResult result) {
    super(result);
  }

  @Override
  public Part newPart(RowCursor rows, AccessScope scope) {
    Counter part = new Counter(scope);
    parts.add(part);
    return part;
  }

  @Override
  public void begin(int chunks) {
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).cells[Counter.CELL] = 0;
    }
  }

  @Override
  String kind() {
    return "count";
  }

  @Override
  void publish(@Nullable Reduction earlier) {
    total = earlier instanceof CountReduction count ? count.total : 0;
    for (int i = 0; i < parts.size(); i++) {
      total += parts.get(i).cells[Counter.CELL];
    }
    result.set(total, 0);
  }

  /** One thread's count. */
  public static final class Counter implements Count<Record>, Part {
    /** The count lies amid padding, so that it shares no cache line with another thread's. */
    private static final int CELL = 16;

    private final long[] cells = new long[2 * CELL];
    private final AccessScope scope;

    private Counter(AccessScope scope) {
      this.scope = scope;
    }

    @Override
    public void add(long amount) {
      scope.checkConfined();
      cells[CELL] += amount;
    }

    @Override
    public void increment() {
      add(1);
    }

    @Override
    public void leave(int chunk, int firstRow) {}
  }
}
