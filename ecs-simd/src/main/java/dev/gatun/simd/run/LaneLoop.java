package dev.gatun.simd.run;

import dev.gatun.simd.emit.Program;
import dev.gatun.simd.emit.ProgramEmitter;
import dev.gatun.simd.emit.Scratch;
import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Slot;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowAccess;
import dev.gatun.simd.source.RowLoop;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs rows on lanes, a block at a time. The scalar loop takes the tail, and each row that escapes
 * in its turn: after the rows before it are stored, and before those after it are.
 */
public final class LaneLoop {
  private static final Scratch NO_SLOTS = new Scratch();
  private static final int[] NO_ESCAPES = new int[Slot.BLOCK];

  private final Plan plan;
  private final Program program;
  private final RowLoop scalar;
  private final MethodHandle memory;
  private final Result[] results;
  private final EnumColumn[] enumColumns;
  private final MethodHandle[] rehearsals;
  private final int lanes;
  private final boolean callsSinks;

  /** Emits a plan. */
  public LaneLoop(Plan plan, RowAccess rows, RowLoop scalar) {
    this.plan = plan;
    this.scalar = scalar;
    program = ProgramEmitter.emit(plan, rows);
    memory = rows.memory();
    results =
        plan.results().entrySet().stream()
            .map(entry -> new Result(entry.getKey(), entry.getValue()))
            .toArray(Result[]::new);
    enumColumns =
        plan.enumColumns().entrySet().stream()
            .map(entry -> new EnumColumn(entry.getKey(), entry.getValue()))
            .toArray(EnumColumn[]::new);
    rehearsals =
        plan.batches().stream()
            .map(Batch::rehearsal)
            .filter(Objects::nonNull)
            .toArray(MethodHandle[]::new);
    lanes = plan.lanes();
    callsSinks = !plan.calls().isEmpty();
  }

  public Plan plan() {
    return plan;
  }

  int lanes() {
    return lanes;
  }

  Program program() {
    return program;
  }

  /** Runs the vector code of the plan's batches on made-up data. */
  void rehearse() {
    try {
      for (MethodHandle rehearsal : rehearsals) {
        rehearsal.invokeExact();
      }
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** Runs a range, and returns how many of its rows, the tail apart, the scalar loop had to run. */
  public int run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception {
    int row = from;
    int declined = 0;
    if (to - from >= lanes && hasOnlyConstants(arguments, cursor, from, to)) {
      boolean direct = plan.slots() == 0 && !callsSinks;
      MemorySegment segment = memory(cursor);
      Scratch scratch = direct ? NO_SLOTS : Scratches.take(plan.slots());
      try {
        while (to - row >= lanes) {
          int rows = (direct ? to - row : Math.min(to - row, Slot.BLOCK)) & -lanes;
          if (plan.watch().compares()) {
            scratch.startRecording();
          }
          if (!program.block(arguments, cursor, segment, scratch, row, rows)) {
            scalar.run(arguments, cursor, row, row + rows);
            declined += rows;
          } else if (plan.escape() != null) {
            int[] marks = scratch.ints[plan.escape().index()];
            rows = finish(arguments, cursor, segment, scratch, row, rows, marks);
            declined += scratch.declined;
          } else if (callsSinks) {
            program.callSinks(arguments, cursor, scratch, row, 0, rows);
          }
          row += rows;
        }
      } finally {
        if (!direct) {
          Scratches.giveBack(scratch);
        }
      }
    }
    if (row < to) {
      scalar.run(arguments, cursor, row, to);
    }
    return declined;
  }

  /** A pass of its own lets the stages store their rows directly, as no row has to escape. */
  private boolean hasOnlyConstants(@Nullable Object[] arguments, Object cursor, int from, int to) {
    for (EnumColumn values : enumColumns) {
      long offset = offset(values.column(), arguments, cursor, from);
      if (!values.hasOnlyConstants(memory(cursor), offset, to - from)) {
        return false;
      }
    }
    return true;
  }

  /** Finishes the rows of a block in order for as long as its results hold, and counts them. */
  private int finish(
      @Nullable Object[] arguments,
      Object cursor,
      MemorySegment segment,
      Scratch scratch,
      int first,
      int rows,
      int[] marks)
      throws Exception {
    scratch.declined = 0;
    int done = 0;
    while (done < rows) {
      int plain = Arrays.mismatch(marks, done, rows, NO_ESCAPES, done, rows);
      int escaping = plain < 0 ? rows : done + plain;
      if (escaping > done) {
        for (Result result : results) {
          long offset = offset(result.column(), arguments, cursor, first + done);
          result.commit(scratch, done, escaping - done, segment, offset);
        }
        if (callsSinks) {
          program.callSinks(arguments, cursor, scratch, first, done, escaping);
        }
      }
      done = escaping;
      while (done < rows && marks[done] != 0) {
        done++;
      }
      if (done > escaping) {
        scalar.run(arguments, cursor, first + escaping, first + done);
        scratch.declined += done - escaping;
        if (!restHolds(arguments, cursor, segment, scratch)) {
          scratch.declined += (rows - done) / lanes;
          break;
        }
      }
    }
    return done;
  }

  /** Returns whether scalar rows have left alone what the rest of the block was computed from. */
  private boolean restHolds(
      @Nullable Object[] arguments, Object cursor, MemorySegment segment, Scratch scratch) {
    if (!plan.watch().compares()) {
      return !plan.watch().blind();
    }
    scratch.startComparing();
    return program.block(arguments, cursor, segment, scratch, 0, 0) && scratch.matchesRecord();
  }

  private MemorySegment memory(Object cursor) {
    try {
      return (MemorySegment) memory.invokeExact(cursor);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static long offset(Column column, @Nullable Object[] arguments, Object cursor, int row) {
    try {
      return (long) column.offset().invokeExact(arguments, cursor) + (long) row * column.stride();
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    return e instanceof RuntimeException runtime ? runtime : new IllegalStateException(e);
  }
}
