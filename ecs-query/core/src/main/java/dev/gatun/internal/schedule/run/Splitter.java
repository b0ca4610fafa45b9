package dev.gatun.internal.schedule.run;

import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.schedule.cell.CellPlan;
import dev.gatun.internal.schedule.edge.EdgePlan;
import dev.gatun.internal.schedule.edge.Groups;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.schedule.pool.LoopJob;
import dev.gatun.internal.schedule.pool.RangeJob;
import dev.gatun.internal.schedule.trace.Monitor;
import dev.gatun.spi.SystemDescriptor;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a system's rows: on this thread, or on several once its measured cost is worth that. */
final class Splitter {
  /** More pieces even out threads of unequal speed, and each costs a little. */
  private static final int PIECES_PER_THREAD = 32;

  private static final double GUESSED_NANOS_PER_ROW = 50;

  /** A sum's numbers are added on one thread where chunks are cut, which shows on cheaper rows. */
  private static final double CHEAPEST_CUT_SUM_NANOS = 30;

  /** A young loop is split only if it takes so many times as long as any other needs to. */
  private static final double YOUNG_FACTOR = 100;

  /** With this many, whole chunks keep the threads about equally busy. */
  private static final int CHUNKS_PER_THREAD = 16;

  private final ScheduleContext context;
  private final Bindings bindings;
  private final @Nullable SystemKernel kernel;
  private final String name;
  private final IntFunction<WorkerState> newWorker;
  private final WorkerState first;
  private final @Nullable WorkerState[] workers;

  /** Runs so many pieces on the pool. Null if the system is not split. */
  private final @Nullable IntFunction<@Nullable Throwable> job;

  private final boolean sums;
  private final boolean wholeChunks;
  private final Pieces pieces = new Pieces();
  private final IntUnaryOperator firstLayers = pieces::firstChunk;
  private double nanosPerRow = Double.NaN;
  private long rows;

  /** Up to how many chunks the last run was so short that counting the rows would show. */
  private int tinyUpToChunks = -1;

  /** The piece that the job knows as its first. Edges have a job for each group. */
  private int firstPiece;

  private long run;
  private long randomKey;

  Splitter(
      ScheduleContext context,
      Access access,
      Bindings bindings,
      @Nullable SystemKernel kernel,
      IntFunction<WorkerState> newWorker) {
    Body body = access.definition().body;
    boolean splits = body.hasRows() && access.whyUnsplit() == null && context.pool().threads() > 1;
    this.context = context;
    this.bindings = bindings;
    this.kernel = kernel;
    this.name = access.definition().name;
    this.newWorker = newWorker;
    this.first = newWorker.apply(0);
    this.workers = new WorkerState[splits ? context.pool().threads() : 1];
    this.workers[0] = first;
    Set<Parameter.Reducer> reducers = new HashSet<>();
    for (Parameter.OfReduction reduction : body.parameters(Parameter.OfReduction.class)) {
      reducers.add(reduction.reducer());
    }
    this.sums = reducers.contains(Parameter.Reducer.SUM);
    // These reductions need each thread to meet its rows in order, which a RangeJob does not give.
    boolean inOrder =
        reducers.contains(Parameter.Reducer.MIN)
            || reducers.contains(Parameter.Reducer.MAX)
            || (sums && bindings.plan != null && bindings.edges == null);
    if (!splits) {
      this.job = null;
    } else if (inOrder) {
      this.job = new LoopJob(context.pool(), context.family(), this::runPiece)::run;
    } else {
      this.job = new RangeJob(context.pool(), context.family(), this::runPiece)::run;
    }
    this.wholeChunks =
        body.kind() == Body.Kind.EACH_CHUNK
            || (splits && sums && body.query() != null && mayAddOften(body));
  }

  /** Throws if a resource is missing. */
  void prepare(long key) {
    randomKey = key;
    first.start(++run, key);
  }

  /** Runs the rows that the plan has selected, and returns what the system threw. */
  @Nullable Throwable run() throws Exception {
    if (bindings.edges != null) {
      return run(bindings.edges);
    }
    if (bindings.cells != null) {
      cut(bindings.cells);
      return runPieces();
    }
    QueryPlan plan = bindings.plan;
    pieces.whole(plan == null ? 1 : plan.chunkCount());
    rows = 0;
    if (job != null && plan != null && plan.chunkCount() > tinyUpToChunks) {
      cut(plan);
    }
    return runPieces();
  }

  private @Nullable Throwable runPieces() throws Exception {
    beginChannels();
    if (job != null && pieces.count() > 1) {
      return job.apply(pieces.count());
    }
    first.run(pieces, 0);
    return null;
  }

  /** Learns from a run that took this long from start to end. */
  void measured(long nanos) {
    QueryPlan plan = bindings.plan;
    tinyUpToChunks = plan != null && nanos < context.inlineNanos() / 16 ? plan.chunkCount() : -1;
    if (rows == 0) {
      return;
    }
    if (pieces.count() > 1 || bindings.edges != null) {
      nanos = 0;
      for (WorkerState worker : workers) {
        nanos += worker != null && worker.run == run ? worker.busyNanos : 0;
      }
    }
    nanosPerRow = Timing.blend(nanosPerRow, (double) nanos / rows);
  }

  void close() {
    Stream.of(workers).filter(Objects::nonNull).forEach(WorkerState::close);
  }

  private void cut(QueryPlan plan) {
    for (int i = 0; i < plan.chunkCount(); i++) {
      rows += plan.chunk(i).size();
    }
    if (isWorthSplitting()) {
      pieces.cut(plan, rows, piecesFor(rows), wholeChunks || (sums && !cutsSums(plan)));
    }
  }

  /** For cells, a layer takes the place of a chunk. */
  private void cut(CellPlan cells) {
    rows = cells.space().cells();
    boolean splits = job != null && isWorthSplitting();
    pieces.clear();
    pieces.append(
        cells.layers(), splits ? Math.min(piecesFor(rows), cells.mostPieces(workers.length)) : 1);
    cells.keepBorders(pieces.count(), firstLayers);
  }

  private boolean isWorthSplitting() {
    boolean young = kernel != null && kernel.isYoung();
    return rows > 1 && expectedNanos(rows) >= context.inlineNanos() * (young ? YOUNG_FACTOR : 1.0);
  }

  /** Where chunks are cut, each number of a sum is stored, so their count must have a bound. */
  private static boolean mayAddOften(Body body) {
    SystemDescriptor method = body.descriptor();
    return method == null
        || IntStream.range(0, body.parameters().size())
            .anyMatch(index ->
                body.parameters().get(index) instanceof Parameter.OfReduction reduction
                    && reduction.reducer() == Parameter.Reducer.SUM
                    && SystemKernel.footprintOf(method).mayRepeatCalls(index));
  }

  private boolean cutsSums(QueryPlan plan) {
    return plan.chunkCount() < CHUNKS_PER_THREAD * workers.length
        && (expectedNanos(1) >= CHEAPEST_CUT_SUM_NANOS || context.inlineNanos() == 0);
  }

  private double expectedNanos(long count) {
    return count * (Double.isNaN(nanosPerRow) ? GUESSED_NANOS_PER_ROW : nanosPerRow);
  }

  private int piecesFor(long count) {
    double affordable =
        context.inlineNanos() == 0 ? count : 4 * expectedNanos(count) / context.inlineNanos();
    return (int) Math.clamp(affordable, 1, PIECES_PER_THREAD * workers.length);
  }

  private void beginChannels() {
    for (int i = 0; i < bindings.channels.size(); i++) {
      bindings.channels.get(i).begin(pieces.count());
    }
  }

  /** Runs one group after another. Only the pieces of one group may overlap. */
  private @Nullable Throwable run(EdgePlan edges) throws Exception {
    Groups groups = edges.groups();
    int count = groups.count();
    rows = groups.size();
    boolean shared = job != null && expectedNanos(rows) >= context.inlineNanos();
    pieces.clear();
    for (int group = 0; group < count; group++) {
      pieces.append(groups.firstBatch(group + 1), shared ? piecesFor(groups.size(group)) : 1);
    }
    int serial = pieces.count();
    pieces.append(groups.batchCount(), 1);
    beginChannels();
    firstPiece = 0;
    try {
      for (int group = 0, end = 0; group < count; group++, firstPiece = end) {
        while (pieces.firstChunk(end) < groups.firstBatch(group + 1)) {
          end++;
        }
        Throwable thrown = runGroup(end - firstPiece);
        if (thrown != null) {
          return thrown;
        }
      }
    } finally {
      edges.store();
    }
    if (pieces.count() > serial) {
      runPiece(0, 0);
    }
    return null;
  }

  private @Nullable Throwable runGroup(int count) throws Exception {
    if (job == null || count == 1) {
      runPiece(0, 0);
      return null;
    }
    return job.apply(count);
  }

  private void runPiece(int number, int piece) throws Exception {
    WorkerState worker = workers[number];
    if (worker == null) {
      // Made on the thread that first uses it, which keeps it off other workers' cache lines.
      worker = newWorker.apply(number);
      workers[number] = worker;
    }
    if (worker.run != run) {
      worker.start(run, randomKey);
    }
    Monitor.Span span = context.monitor().open(Monitor.Level.PIECE, name);
    long start = System.nanoTime();
    try {
      worker.run(pieces, firstPiece + piece);
    } finally {
      worker.busyNanos += System.nanoTime() - start;
      Monitor.end(span);
    }
  }

  /** Cuts the rows of a run into consecutive pieces. A piece ends where the next one starts. */
  static final class Pieces {
    /** Cuts inside a chunk are at multiples of this, which leaves lanes no tail. */
    private static final int ROW_STEP = 16;

    private int[] chunks = new int[2];
    private int[] rows = new int[2];
    private int count;

    int count() {
      return count;
    }

    int firstChunk(int piece) {
      return chunks[piece];
    }

    int firstRow(int piece) {
      return rows[piece];
    }

    /** Makes one piece of all chunks. */
    void whole(int chunkCount) {
      count = 1;
      chunks[1] = chunkCount;
      rows[1] = 0;
    }

    /** Makes at most {@code wanted} pieces of about equal size from {@code total} rows. */
    void cut(QueryPlan plan, long total, int wanted, boolean wholeChunks) {
      long size = Math.ceilDiv(total, wanted);
      long missing = size;
      count = 0;
      for (int chunk = 0; chunk < plan.chunkCount(); chunk++) {
        int end = plan.chunk(chunk).size();
        for (int row = 0; row < end; ) {
          if (missing <= 0) {
            startAt(chunk, row);
            missing = size;
          }
          long step = wholeChunks ? end : Math.ceilDiv(missing, ROW_STEP) * ROW_STEP;
          int taken = (int) Math.min(step, end - row);
          row += taken;
          missing -= taken;
        }
      }
      startAt(plan.chunkCount(), 0);
    }

    /** Starts again with no pieces, for {@link #append}. */
    void clear() {
      count = 0;
    }

    /** Adds at most {@code wanted} pieces of whole chunks, up to the chunk {@code end}. */
    void append(int end, int wanted) {
      int start = chunks[count];
      int added = Math.min(wanted, end - start);
      for (int i = 1; i <= added; i++) {
        startAt(start + (int) ((long) (end - start) * i / added), 0);
      }
    }

    private void startAt(int chunk, int row) {
      count++;
      if (count == chunks.length) {
        chunks = Arrays.copyOf(chunks, 2 * count);
        rows = Arrays.copyOf(rows, 2 * count);
      }
      chunks[count] = chunk;
      rows[count] = row;
    }
  }
}
