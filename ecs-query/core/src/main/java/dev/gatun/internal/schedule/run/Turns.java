package dev.gatun.internal.schedule.run;

import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.value.Lots;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.Loop;
import org.jspecify.annotations.Nullable;

/**
 * Gives each match of a shuffled system its turn. Entities go by their rows for as long as no row
 * has moved, and by their ids from then on.
 */
final class Turns {
  private final QueryPlan plan;
  private final RowBinder views;
  private final TurnCommands commands;

  /** For each turn, a selected chunk's index and a row, or an entity. */
  private long[] order = {};

  private int count;

  Turns(QueryPlan plan, RowBinder views, TurnCommands commands) {
    this.views = views;
    this.plan = plan;
    this.commands = commands;
  }

  void run(Loop loop, long key, long stamp) throws Exception {
    shuffle(Lots.mix(key + 1));
    // All matches count as visited, before anything changes under the plan.
    plan.end();
    commands.begin();
    Throwable failure = null;
    try {
      int turn = byRows(loop);
      if (turn < count) {
        byIds(loop, turn, stamp);
      }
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

  /** Returns the turn after the first whose commands cannot wait. */
  private int byRows(Loop loop) throws Exception {
    @Nullable Object[] arguments = views.arguments();
    long[] rows = order;
    for (int turn = 0; turn < count; turn++) {
      int row = (int) rows[turn];
      views.point((int) (rows[turn] >>> Integer.SIZE), row);
      if (commands.startTurn()) {
        loop.run(arguments, views.pointer(), row, row + 1);
        if (commands.areDue()) {
          return turn + 1;
        }
      }
    }
    return count;
  }

  private void byIds(Loop loop, int first, long stamp) throws Exception {
    for (int turn = first; turn < count; turn++) {
      order[turn] = plan.chunk((int) (order[turn] >>> Integer.SIZE)).entity((int) order[turn]);
    }
    for (int turn = first; turn < count; turn++) {
      if (commands.areDue()) {
        views.release();
        commands.apply();
      }
      if (views.tryPoint(order[turn], stamp) && commands.startTurn()) {
        int row = views.pointer().row();
        loop.run(views.arguments(), views.pointer(), row, row + 1);
      }
    }
  }

  /** Fisher and Yates, from the inside out. */
  private void shuffle(long key) {
    int matches = plan.count();
    if (order.length < matches) {
      order = new long[matches + Math.min(matches / 2, Integer.MAX_VALUE - matches)];
    }
    long[] turns = order;
    int next = 0;
    for (int index = 0; index < plan.chunkCount(); index++) {
      TableChunk chunk = plan.chunk(index);
      int size = chunk.size();
      for (int row = plan.nextMatch(chunk, 0, size);
          row < size;
          row = plan.nextMatch(chunk, row, size)) {
        for (int end = plan.endOfMatches(chunk, row, size); row < end; row++, next++) {
          int other = (int) Math.unsignedMultiplyHigh(Lots.of(key, next), next + 1L);
          turns[next] = turns[other];
          turns[other] = (long) index << Integer.SIZE | row;
        }
      }
    }
    count = next;
  }
}
