package dev.gatun.internal.schedule.run;

import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.schedule.pool.LoopJob;
import dev.gatun.internal.schedule.trace.Monitor;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a system's rows: on this thread, or on several once its measured cost is worth that. */
final class Splitter {
  /** More pieces even out threads of unequal speed, and each costs a little. */
  private static final int PIECES_PER_THREAD = 32;

  private static final double GUESSED_NANOS_PER_ROW = 50;

  private final Surroundings around;
  private final Bindings bindings;
  private final String name;
  private final Supplier<Lane> newLane;
  private final Lane first;
  private final @Nullable Lane[] lanes;
  private final @Nullable LoopJob job;
  private final boolean wholeChunks;
  private final Pieces pieces = new Pieces();
  private double nanosPerRow = Double.NaN;
  private long rows;

  /** Up to how many chunks the last run was so short that counting the rows would show. */
  private int tinyUpToChunks = -1;

  private long run;
  private long randomKey;

  Splitter(Surroundings around, Access access, Bindings bindings, Supplier<Lane> newLane) {
    Body body = access.definition().body;
    boolean splits =
        body.query() != null && access.whyUnsplit() == null && around.pool().threads() > 1;
    this.around = around;
    this.bindings = bindings;
    this.name = access.definition().name;
    this.newLane = newLane;
    this.first = newLane.get();
    this.lanes = new Lane[splits ? around.pool().threads() : 1];
    this.lanes[0] = first;
    this.job = splits ? new LoopJob(around.pool(), around.family(), this::runPiece) : null;
    this.wholeChunks =
        body.kind() == Body.Kind.EACH_CHUNK
            || body.parameters(Parameter.OfReduction.class).stream()
                .anyMatch(reduction -> reduction.reducer() == Parameter.Reducer.SUM);
  }

  /** Throws if a resource is missing. */
  void prepare(long key) {
    randomKey = key;
    first.start(++run, key);
  }

  /** Runs the rows that the plan has selected, and returns what the system threw. */
  @Nullable Throwable run() throws Exception {
    QueryPlan plan = bindings.plan;
    pieces.whole(plan == null ? 1 : plan.chunkCount());
    rows = 0;
    if (job != null && plan != null && plan.chunkCount() > tinyUpToChunks) {
      cut(plan);
    }
    for (int i = 0; i < bindings.channels.size(); i++) {
      bindings.channels.get(i).begin(pieces.count());
    }
    if (job != null && pieces.count() > 1) {
      return job.run(pieces.count());
    }
    first.run(pieces, 0);
    return null;
  }

  /** Learns from a run that took this long from start to end. */
  void measured(long nanos) {
    QueryPlan plan = bindings.plan;
    tinyUpToChunks = plan != null && nanos < around.inlineNanos() / 16 ? plan.chunkCount() : -1;
    if (rows == 0) {
      return;
    }
    if (pieces.count() > 1) {
      nanos = 0;
      for (Lane lane : lanes) {
        nanos += lane != null && lane.run == run ? lane.busyNanos : 0;
      }
    }
    nanosPerRow = Timing.blend(nanosPerRow, (double) nanos / rows);
  }

  void close() {
    Stream.of(lanes).filter(Objects::nonNull).forEach(Lane::close);
  }

  private void cut(QueryPlan plan) {
    for (int i = 0; i < plan.chunkCount(); i++) {
      rows += plan.chunk(i).size();
    }
    double expected = rows * (Double.isNaN(nanosPerRow) ? GUESSED_NANOS_PER_ROW : nanosPerRow);
    if (rows > 1 && expected >= around.inlineNanos()) {
      double affordable = around.inlineNanos() == 0 ? rows : 4 * expected / around.inlineNanos();
      int wanted = (int) Math.min(affordable, PIECES_PER_THREAD * lanes.length);
      pieces.cut(plan, rows, wanted, wholeChunks);
    }
  }

  private void runPiece(int number, int piece) throws Exception {
    Lane lane = lanes[number];
    if (lane == null) {
      // Made on the thread that first uses it, which keeps it off other lanes' cache lines.
      lane = newLane.get();
      lanes[number] = lane;
    }
    if (lane.run != run) {
      lane.start(run, randomKey);
    }
    Monitor.Span span = around.monitor().open(Monitor.Level.PIECE, name);
    long start = System.nanoTime();
    try {
      lane.run(pieces, piece);
    } finally {
      lane.busyNanos += System.nanoTime() - start;
      Monitor.end(span);
    }
  }
}
