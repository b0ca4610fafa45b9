package dev.gatun.internal.schedule.run;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.query.RowBinder.SmallChunks;
import dev.gatun.internal.schedule.argument.BumpScratch;
import dev.gatun.internal.schedule.argument.LambdaContext;
import dev.gatun.internal.schedule.argument.Outbox;
import dev.gatun.internal.schedule.argument.Reduction;
import dev.gatun.internal.schedule.argument.ResourceHandle;
import dev.gatun.internal.schedule.argument.RowRandom;
import dev.gatun.internal.schedule.cell.CellLoop;
import dev.gatun.internal.schedule.edge.EdgeLoop;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.schedule.run.Splitter.Pieces;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lifetime;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.Entities;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.Loop;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.EntityRandom;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The arguments, views and outboxes with which one thread runs a system. */
final class WorkerState {
  /** Where a system that runs once is. */
  private static final RowCursor NO_ROW =
      new RowCursor() {
        @Override
        public void moveTo(int row) {}

        @Override
        public long entity() {
          return Entities.NONE;
        }
      };

  private record Refresh(int index, ResourceHandle<?> resource, boolean optional) {}

  private static final class Output {
    final Channel channel;
    final Outbox outbox;
    long start;

    Output(Channel channel, Outbox outbox) {
      this.channel = channel;
      this.outbox = outbox;
    }
  }

  private final SystemScope scope;
  private final Lifetime row = new Lifetime();
  private final Loop loop;
  private final boolean chunkwise;
  private final @Nullable QueryPlan plan;
  private final @Nullable RowBinder binder;
  private final @Nullable EdgeLoop edges;
  private final @Nullable SystemKernel kernel;
  private final @Nullable SmallChunks small;
  private final @Nullable CellLoop cells;
  private final @Nullable Turns turns;
  private final @Nullable RowPointer pointer;
  private final RowCursor rows;
  private final IntConsumer leaveLine = this::leaveLine;
  private final @Nullable Object[] arguments;
  private Refresh[] refreshes = {};
  private Output[] outputs = {};
  private Reduction.Part[] parts = {};
  private IntConsumer[] pieceEnds = {};
  private long key;
  private @Nullable RowRandom random;
  private @Nullable BumpScratch scratch;

  /** The number of the run that the worker last took part in, and its time in that one. */
  long run;

  long busyNanos;

  WorkerState(
      Definition definition,
      Bindings bindings,
      @Nullable SystemCommands commands,
      Loop loop,
      @Nullable Object receiver,
      int number) {
    Body body = definition.body;
    boolean lambda = body.descriptor() == null;
    int count = body.parameters().size() + (lambda || receiver != null ? 1 : 0);
    this.scope = number == 0 ? bindings.scope : bindings.scope.forWorker();
    this.chunkwise = body.kind() == Body.Kind.EACH_CHUNK;
    this.plan = bindings.plan;
    this.binder = plan == null ? null : new RowBinder(plan, scope, count);
    this.arguments = binder == null ? new Object[count] : binder.arguments();
    this.cells =
        bindings.cells == null
            ? null
            : new CellLoop(bindings.cells, body.parameters(), arguments, scope, number);
    if (!bindings.keepsViews()) {
      this.loop = loop;
    } else if (cells != null) {
      this.loop = cells.withFreshViews(body.loop());
    } else {
      this.loop = new FreshViews(body, requireNonNull(plan), scope, binder().pointer());
    }
    this.pointer = cells != null ? cells.pointer() : binder == null ? null : binder.pointer();
    this.turns =
        body.kind() == Body.Kind.SHUFFLED ? new Turns(bindings, body, binder(), commands) : null;
    this.rows = turns != null ? turns : pointer != null ? pointer : NO_ROW;
    for (int i = 0; i < body.parameters().size(); i++) {
      bindings.arguments.get(i).bind(this, i);
    }
    if (count > body.parameters().size()) {
      arguments[count - 1] =
          lambda ? new LambdaContext(definition.name, body.parameters(), arguments) : receiver;
    }
    this.edges =
        bindings.edges == null
            ? null
            : new EdgeLoop(bindings.edges, number, binder(), scope, body.loop());
    this.kernel = this.loop instanceof SystemKernel own ? own : null;
    this.small =
        kernel != null && binder != null && parts.length == 0 ? binder.smallChunks() : null;
  }

  /** Prepares for a run, or throws if a resource is missing. */
  @SuppressWarnings("ReferenceEquality")
  void start(long number, long randomKey) {
    run = number;
    key = randomKey;
    busyNanos = 0;
    for (Refresh refresh : refreshes) {
      Object value = refresh.optional ? refresh.resource.find() : refresh.resource.get();
      if (arguments[refresh.index] != value) {
        arguments[refresh.index] = value;
      }
    }
    if (random != null) {
      random.start(randomKey);
    }
    if (scratch != null) {
      scratch.startOver();
    }
  }

  void run(Pieces pieces, int piece) throws Exception {
    scope.acquire();
    try {
      runPiece(pieces, piece);
    } finally {
      row.end();
      scope.release();
    }
  }

  private void runPiece(Pieces pieces, int piece) throws Exception {
    for (Output output : outputs) {
      output.start = output.outbox.position();
    }
    if (cells != null) {
      cells.run(loop, piece, pieces.firstChunk(piece), pieces.firstChunk(piece + 1), leaveLine);
    } else if (turns != null) {
      turns.run(loop, key, scope.stamp());
      leave(0, 0);
    } else if (binder == null || plan == null) {
      loop.run(arguments, rows, 0, 0);
      leave(0, 0);
    } else {
      try {
        if (edges == null) {
          visit(binder, plan, pieces, piece);
        } else {
          visit(edges, pieces, piece);
        }
      } finally {
        binder.release();
      }
    }
    for (Output output : outputs) {
      output.channel.record(piece, output.outbox, output.start);
    }
    for (IntConsumer listener : pieceEnds) {
      listener.accept(piece);
    }
  }

  void close() {
    if (scratch != null) {
      scratch.close();
    }
    if (cells != null) {
      cells.close();
    }
  }

  SystemScope scope() {
    return scope;
  }

  /**
   * Returns what ends with each call of the system. Which call came before depends on the threads,
   * so a lookup must not stay where that one left it.
   */
  Lifetime row() {
    if (pointer != null) {
      pointer.endWithEachRow(row);
    }
    return row;
  }

  RowCursor rows() {
    return rows;
  }

  /** Has a listener told the number of each piece that this worker has run. */
  void afterEachPiece(IntConsumer listener) {
    pieceEnds = with(pieceEnds, listener);
  }

  RowBinder binder() {
    return requireNonNull(binder);
  }

  Object argument(int index) {
    return requireNonNull(arguments[index]);
  }

  void argument(int index, Object value) {
    arguments[index] = value;
  }

  /** Makes an argument the resource's value at the start of each run. */
  void refresh(int index, ResourceHandle<?> resource, boolean optional) {
    refreshes = with(refreshes, new Refresh(index, resource, optional));
  }

  void attach(Channel channel, Outbox outbox) {
    channel.attach(outbox);
    outputs = with(outputs, new Output(channel, outbox));
  }

  Reduction.Part partOf(Reduction reduction) {
    parts = with(parts, reduction.newPart(rows, scope));
    return parts[parts.length - 1];
  }

  EntityRandom random() {
    if (turns != null) {
      return turns.random;
    }
    if (random == null) {
      random = new RowRandom(rows, scope);
    }
    return random;
  }

  BumpScratch scratch(Budget budget) {
    if (scratch == null) {
      scratch = new BumpScratch(budget, scope);
    }
    return scratch;
  }

  private void visit(RowBinder views, QueryPlan query, Pieces pieces, int piece) throws Exception {
    int lastChunk = pieces.firstChunk(piece + 1);
    int lastRow = pieces.firstRow(piece + 1);
    int from = pieces.firstRow(piece);
    int smallRows = small == null ? 0 : requireNonNull(kernel).smallChunk(arguments);
    for (int index = pieces.firstChunk(piece);
        index < lastChunk || (index == lastChunk && from < lastRow);
        index++, from = 0) {
      TableChunk chunk = query.chunk(index);
      int to = index == lastChunk ? lastRow : chunk.size();
      if (small != null && to < smallRows && to > 0 && from == 0 && index + 1 < lastChunk) {
        small.start(index, lastChunk, smallRows);
        requireNonNull(kernel).runChunks(arguments, rows, small);
        index = small.next() - 1;
        continue;
      }
      for (Reduction.Part part : parts) {
        part.enter(from == 0 && to == chunk.size());
      }
      if (chunkwise) {
        row.end();
        views.enterColumns(chunk);
        loop.run(arguments, rows, 0, to);
      } else {
        views.runRows(loop, index, from, to);
      }
      leave(index, from);
    }
  }

  /** For edges, a batch takes the place of a chunk. */
  private void visit(EdgeLoop batches, Pieces pieces, int piece) throws Exception {
    for (int batch = pieces.firstChunk(piece); batch < pieces.firstChunk(piece + 1); batch++) {
      batches.run(loop, batch);
      leave(batch, 0);
    }
  }

  private void leaveLine(int line) {
    leave(line, 0);
  }

  private void leave(int chunk, int firstRow) {
    for (Reduction.Part part : parts) {
      part.leave(chunk, firstRow);
    }
  }

  private static <T> T[] with(T[] array, T element) {
    T[] grown = Arrays.copyOf(array, array.length + 1);
    grown[array.length] = element;
    return grown;
  }

  /**
   * The loop of a system whose bytecode keeps a view. Each call gets views of its own, which end
   * with it. Those of other systems follow the rows, and a kept one would show the next entity.
   *
   * @param current the row that the system's other arguments follow
   */
  private record FreshViews(Body body, QueryPlan plan, AccessScope scope, RowPointer current)
      implements Loop {
    @Override
    public void run(@Nullable Object[] arguments, RowCursor rows, int from, int to)
        throws Exception {
      if (body.kind() == Body.Kind.EACH_CHUNK) {
        call(arguments, from, to);
        return;
      }
      for (int row = from; row < to; row++) {
        call(arguments, row, row + 1);
      }
    }

    private void call(@Nullable Object[] arguments, int from, int to) throws Exception {
      RowBinder views = new RowBinder(plan, scope, arguments.length);
      System.arraycopy(arguments, 0, views.arguments(), 0, arguments.length);
      List<Parameter> parameters = body.parameters();
      for (int i = 0; i < parameters.size(); i++) {
        if (parameters.get(i) instanceof Parameter.OfRow row) {
          views.bind(i, row.row());
        }
      }
      try {
        views.enter(current.chunk());
        views.moveTo(from);
        body.loop().run(views.arguments(), current, from, to);
      } finally {
        views.release();
      }
    }
  }
}
