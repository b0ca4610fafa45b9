package dev.gatun.internal.schedule.argument;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.spi.RowCursor;
import org.jspecify.annotations.Nullable;

/**
 * Combines what a system's threads have gathered into a resource. Only {@link #newPart} and the
 * parts are used by several threads.
 */
public abstract class Reduction {
  /** One thread's share, which is also the system's argument. */
  public interface Part {
    /** Starts on rows of a chunk, and says whether no other piece has any of that chunk. */
    default void enter(boolean wholeChunk) {}

    /** Hands in what was gathered since the last call, from rows of the chunk with this index. */
    void leave(int chunk, int firstRow);
  }

  /**
   * The reductions into one record that follow each other in the plan, with no reader between them.
   * They conflict, so only one runs at a time.
   */
  public static final class Series {
    private @Nullable Reduction last;

    /** Starts a step, in which the first to finish starts from nothing. */
    public void restart() {
      last = null;
    }
  }

  final ReductionResult result;
  private @Nullable Series series;

  Reduction(ReductionResult result) {
    this.result = result;
  }

  public static Reduction of(Parameter.OfReduction parameter, ReductionResult result) {
    return switch (parameter.reducer()) {
      case SUM -> new SumReduction(result);
      case COUNT -> new CountReduction(result);
      case MIN -> new ExtremeReduction(result, 1);
      case MAX -> new ExtremeReduction(result, -1);
      case HISTOGRAM -> new HistogramReduction(result, parameter.bins());
    };
  }

  /** Returns the part of a thread that is at {@code rows}. */
  public abstract Part newPart(RowCursor rows, AccessScope scope);

  /** Starts a run over this many chunks, and drops what a failed one left. */
  public abstract void begin(int chunks);

  public Class<?> resultType() {
    return result.type();
  }

  /** Makes it go on from the results of others, or with null from none. */
  public void join(@Nullable Series others) {
    series = others;
  }

  /** Replaces the resource. */
  public final void finish() {
    // Only as it runs does an exclusive system show whether it reads the record.
    Reduction earlier = series != null && result.isUnread() ? series.last : null;
    if (earlier != null && !earlier.kind().equals(kind())) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "The %s of %s would replace the %s of %s in %s before anything has read it. Give each a record of its own."
              .formatted(
                  kind(), result.system(), earlier.kind(), earlier.result.system(), result.name()));
    }
    publish(earlier);
    if (series != null) {
      series.last = this;
    }
  }

  /** Returns words that are the same for reductions that can be combined. */
  abstract String kind();

  /** Publishes this run's result, combined with that of an earlier reduction of its kind. */
  abstract void publish(@Nullable Reduction earlier);
}
