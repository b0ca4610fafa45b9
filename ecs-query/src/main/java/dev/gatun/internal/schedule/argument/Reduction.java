package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.spi.RowCursor;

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

  final Result result;

  Reduction(Result result) {
    this.result = result;
  }

  public static Reduction of(Parameter.OfReduction parameter, Result result) {
    return switch (parameter.reducer()) {
      case SUM -> new SumReduction(result);
      case COUNT -> new CountReduction(result);
      case MIN -> new ExtremeReduction(result, 1);
      case MAX -> new ExtremeReduction(result, -1);
      case HISTOGRAM -> new HistogramReduction(result, parameter.bins());
    };
  }

  /** Returns the part of a thread that is at {@code rows}. */
  public abstract Part newPart(RowCursor rows);

  /** Starts a run over this many chunks, and drops what a failed one left. */
  public abstract void begin(int chunks);

  /** Replaces the resource. */
  public abstract void finish();
}
