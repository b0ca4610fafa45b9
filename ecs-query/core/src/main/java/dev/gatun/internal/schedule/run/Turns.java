package dev.gatun.internal.schedule.run;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.gatun.internal.place.WorldPlaces;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.schedule.argument.TurnRandom;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.value.Lots;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.simd.source.TurnBuffers;
import dev.gatun.spi.Loop;
import dev.gatun.spi.RowCursor;
import dev.gatun.spi.SystemDescriptor;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives each match of a shuffled system its turn. The rows of all selected chunks are numbered in
 * one series, and where it can, the method runs on heap copies of their columns. Once a turn has
 * moved rows, the remaining entities are found by their ids.
 */
final class Turns extends RowCursor implements TurnBuffers.Order, WorldPlaces.Turns {
  final TurnRandom random;
  private final QueryPlan plan;
  private final RowBinder views;
  private final TurnCommands commands;
  private final @Nullable TurnBuffers buffers;

  /** For each row of the series, its entity, and the index of its chunk. */
  private long[] entities = {};

  private int[] chunkOf = {};

  /** Where each selected chunk starts in the series, and where the last ends. */
  private int[] firstRows = {};

  /** For each chunk of the world, by its number, its index if it is selected, and else -1. */
  private int[] indexOf = {};

  /** The row of each turn. */
  private int[] order = {};

  private int count;
  private int turn;

  /** Up to here turns need no checks. It is zero once one might. */
  private int plainTurns;

  private boolean pointsViews;
  private boolean mirrors;

  Turns(Bindings bindings, Body body, RowBinder views, @Nullable SystemCommands commands) {
    SystemDescriptor method = body.descriptor();
    this.plan = requireNonNull(bindings.plan);
    this.views = views;
    this.random = new TurnRandom(bindings.scope);
    this.commands = new TurnCommands(bindings, body, views, commands, this);
    this.buffers =
        method == null || bindings.keepsViews() ? null : SystemKernel.turnBuffersOf(method);
  }

  void run(Loop loop, long key, long stamp) throws Exception {
    number();
    shuffle(Lots.mix(key + 1));
    random.start(key);
    // All matches count as visited, before anything changes under the plan.
    plan.end();
    commands.begin(plan);
    Throwable failure = null;
    try {
      if (buffers != null && buffers.reserve(entities, plan.chunkCount())) {
        onCopies(buffers);
      } else {
        inPlace(loop);
      }
      byIds(loop, stamp);
    } catch (Exception | Error e) {
      failure = e;
    }
    views.release();
    try {
      commands.end();
    } catch (RuntimeException | Error e) {
      failure = Failures.join(failure, e);
    }
    if (failure instanceof Exception checked) {
      throw checked;
    }
    Failures.rethrow(failure);
  }

  /** Starts the next turn and returns its row, unless none is left or commands must come first. */
  @Override
  public int getAsInt() {
    return turn < plainTurns ? order[turn++] : checkedTurn();
  }

  /** Says that commands may wait, or that an entity may have lost its turn. */
  void interrupt() {
    plainTurns = 0;
  }

  /** Points the views at the row of this turn. */
  @Override
  public void run() {
    int row = order[turn - 1];
    views.point(chunkOf[row], row - firstRows[chunkOf[row]]);
  }

  @Override
  public long entity() {
    return turn == 0 ? Entities.NONE : entities[order[turn - 1]];
  }

  /** The turns decide where it is. */
  @Override
  public void moveTo(int row) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void written(TableChunk chunk, int row, long offset, int value) {
    int index = chunk.number() < indexOf.length ? indexOf[chunk.number()] : -1;
    if (mirrors && index >= 0 && row < firstRows[index + 1] - firstRows[index]) {
      requireNonNull(buffers).mirror(index, firstRows[index], row, offset, value);
    }
  }

  @Override
  public boolean isDespawning(long other) {
    return commands.isDespawning(other);
  }

  private int checkedTurn() {
    while (turn < count && !commands.areDue()) {
      int row = order[turn++];
      if (commands.mayAct(entities[row])) {
        if (pointsViews) {
          run();
        }
        return row;
      }
    }
    return -1;
  }

  private void onCopies(TurnBuffers copies) throws Exception {
    for (int index = 0; index < plan.chunkCount(); index++) {
      views.point(index, 0);
      copies.load(views.arguments(), views.pointer(), index, firstRows[index], rowsOf(index));
    }
    pointsViews = copies.needsViews();
    plainTurns = pointsViews || commands.areDue() ? 0 : count;
    mirrors = true;
    try {
      copies.run(views.arguments(), views.pointer(), this);
    } finally {
      mirrors = false;
      interrupt();
      for (int index = 0; index < plan.chunkCount(); index++) {
        copies.store(plan.chunk(index).memory(), index, firstRows[index], rowsOf(index));
      }
    }
  }

  private void inPlace(Loop loop) throws Exception {
    pointsViews = true;
    while (getAsInt() >= 0) {
      call(loop);
    }
  }

  private void byIds(Loop loop, long stamp) throws Exception {
    while (turn < count) {
      if (commands.areDue()) {
        views.release();
        commands.apply();
      }
      long next = entities[order[turn++]];
      if (views.tryPoint(next, stamp) && commands.mayAct(next)) {
        call(loop);
      }
    }
  }

  private void call(Loop loop) throws Exception {
    int row = views.pointer().row();
    loop.run(views.arguments(), views.pointer(), row, row + 1);
  }

  private int rowsOf(int index) {
    return firstRows[index + 1] - firstRows[index];
  }

  private void number() {
    int chunks = plan.chunkCount();
    if (firstRows.length <= chunks) {
      firstRows = new int[2 * chunks + 1];
    }
    Arrays.fill(indexOf, -1);
    for (int index = 0; index < chunks; index++) {
      TableChunk chunk = plan.chunk(index);
      firstRows[index + 1] = firstRows[index] + chunk.size();
      if (chunk.number() >= indexOf.length) {
        int known = indexOf.length;
        indexOf = Arrays.copyOf(indexOf, 2 * chunk.number() + 1);
        Arrays.fill(indexOf, known, indexOf.length, -1);
      }
      indexOf[chunk.number()] = index;
    }
    int rows = firstRows[chunks];
    if (order.length < rows) {
      int length = rows + Math.min(rows / 2, Integer.MAX_VALUE - Long.SIZE - rows);
      entities = new long[length];
      chunkOf = new int[length];
      order = new int[length];
    }
    for (int index = 0; index < chunks; index++) {
      MemorySegment.copy(
          plan.chunk(index).memory(),
          JAVA_LONG_UNALIGNED,
          0,
          entities,
          firstRows[index],
          rowsOf(index));
      Arrays.fill(chunkOf, firstRows[index], firstRows[index + 1], index);
    }
  }

  private void shuffle(long key) {
    count = 0;
    turn = 0;
    for (int index = 0; index < plan.chunkCount(); index++) {
      TableChunk chunk = plan.chunk(index);
      int size = chunk.size();
      for (int row = plan.nextMatch(chunk, 0, size); row < size; ) {
        int end = plan.endOfMatches(chunk, row, size);
        shuffleIn(key, firstRows[index] + row - count, count + end - row);
        row = plan.nextMatch(chunk, end, size);
      }
    }
  }

  /** Fisher and Yates from the inside out, for rows that are a constant ahead of the count. */
  private void shuffleIn(long key, int ahead, int end) {
    int[] rows = order;
    for (int next = count; next < end; next++) {
      // Without its sign bit, the lot needs no unsigned multiplication.
      int other = (int) Math.multiplyHigh(Lots.of(key, next) >>> 1, 2L * next + 2);
      rows[next] = rows[other];
      rows[other] = next + ahead;
    }
    count = end;
  }
}
