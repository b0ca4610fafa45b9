package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Entities;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Finds the least value, or the least negated one. Of equal values, the earliest row's wins. */
public final class ExtremeReduction extends Reduction {
  private final List<Seeker> parts = new CopyOnWriteArrayList<>();
  private final int sign;
  private double least;
  private long entity;

  ExtremeReduction(ReductionResult result, int sign) {
    super(result);
    this.sign = sign;
  }

  @Override
  public Part newPart(RowCursor rows, AccessScope scope) {
    Seeker part = new Seeker(rows, scope, sign);
    parts.add(part);
    return part;
  }

  @Override
  public void begin(int chunks) {
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).reset();
    }
  }

  @Override
  String kind() {
    return sign > 0 ? "minimum" : "maximum";
  }

  @Override
  void publish(@Nullable Reduction earlier) {
    Seeker best = parts.getFirst();
    for (int i = 1; i < parts.size(); i++) {
      Seeker part = parts.get(i);
      if (part.least < best.least || (part.least == best.least && part.place < best.place)) {
        best = part;
      }
    }
    if (earlier instanceof ExtremeReduction first && first.least <= best.least) {
      least = first.least;
      entity = first.entity;
    } else {
      least = best.least;
      entity = best.entity;
    }
    result.set(entity, sign * least);
  }

  /** One thread's best value. It meets its rows in order, so only a lesser value replaces that. */
  public static final class Seeker implements Min<Record>, Max<Record>, Part {
    private final RowCursor rows;
    private final AccessScope scope;
    private final double sign;
    private double least = Double.POSITIVE_INFINITY;
    private long entity;
    private long place = Long.MAX_VALUE;
    private boolean improved;

    private Seeker(RowCursor rows, AccessScope scope, int sign) {
      this.scope = scope;
      this.rows = rows;
      this.sign = sign;
    }

    @Override
    public void offer(double value) {
      scope.checkConfined();
      if (sign * value < least) {
        offer(rows.entity(), value);
      }
    }

    @Override
    public void offer(long owner, double value) {
      scope.checkConfined();
      if (sign * value < least) {
        least = sign * value;
        entity = owner;
        improved = true;
      }
    }

    @Override
    public void leave(int chunk, int firstRow) {
      if (improved) {
        improved = false;
        place = ((long) chunk << Integer.SIZE) | firstRow;
      }
    }

    private void reset() {
      least = Double.POSITIVE_INFINITY;
      entity = Entities.NONE;
      place = Long.MAX_VALUE;
      improved = false;
    }
  }
}
