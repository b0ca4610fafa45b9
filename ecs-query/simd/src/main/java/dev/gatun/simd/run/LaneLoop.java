package dev.gatun.simd.run;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.emit.Program;
import dev.gatun.simd.emit.ProgramEmitter;
import dev.gatun.simd.emit.Scratch;
import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Temp;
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
 * in its turn: after the rows before it are stored, and before those after it are. Where no row
 * could tell, those that escape run first, and the block is stored in one piece.
 */
public final class LaneLoop {
  private static final Scratch NO_TEMPS = new Scratch();
  private static final int[] NO_ESCAPES = new int[Temp.BLOCK];

  /** Starting a loop costs about as much as so many operations on single rows. */
  private static final int WORK_OF_A_CALL = 160;

  private final Plan plan;
  private final Program program;
  private final RowLoop scalar;
  private final RowAccess.Cursors cursors;
  private final DeferredStore[] results;
  private final EnumColumn[] enumColumns;
  private final MethodHandle[] rehearsals;
  private final int lanes;
  private final int fewestRows;
  private final boolean hasEffects;
  private final boolean dependsOnData;

  /** Whether a row that escapes can neither see what lanes store nor change what they read. */
  private final boolean independent;

  /**
   * Emits a plan.
   *
   * @param seesOtherRows whether the method can read a column anywhere but in its own row
   */
  public LaneLoop(Plan plan, RowAccess rows, RowLoop scalar, boolean seesOtherRows) {
    this.plan = plan;
    this.scalar = scalar;
    program = ProgramEmitter.emit(plan, rows);
    cursors = rows.cursors();
    results =
        plan.results().entrySet().stream()
            .map(entry -> new DeferredStore(entry.getKey(), entry.getValue()))
            .toArray(DeferredStore[]::new);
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
    hasEffects = !plan.calls().isEmpty() || !plan.writes().isEmpty();
    // The warm-up has none of the user's arrays, and so cannot time writes. A batch with
    // vector code of its own, such as a search, outweighs the branches around it.
    dependsOnData = !plan.writes().isEmpty() || (plan.diverges() && rehearsals.length == 0);
    fewestRows = Math.max(lanes, WORK_OF_A_CALL / Math.max(1, plan.size()));
    independent =
        !hasEffects
            && !seesOtherRows
            && !plan.revalidation().alwaysFails()
            && !plan.revalidation().compares();
  }

  public Plan plan() {
    return plan;
  }

  /** Returns whether only a race on real rows can tell if it beats the scalar loop. */
  public boolean dependsOnData() {
    return dependsOnData;
  }

  /** Returns how many rows a call needs to make up for starting both this loop and its tail. */
  public int fewestRows() {
    return fewestRows;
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
      boolean direct = plan.temps() == 0 && !hasEffects;
      MemorySegment segment = cursors.memory(cursor);
      Scratch scratch = direct ? NO_TEMPS : Scratch.take(plan.temps());
      try {
        while (to - row >= lanes) {
          int rows = (direct ? to - row : Math.min(to - row, Temp.BLOCK)) & -lanes;
          if (plan.revalidation().compares()) {
            scratch.startRecording();
          }
          if (!program.block(arguments, cursor, segment, scratch, row, rows)) {
            scalar.run(arguments, cursor, row, row + rows);
            declined += rows;
          } else if (plan.escape() != null) {
            int[] marks = scratch.ints[plan.escape().index()];
            if (independent) {
              finishAtOnce(arguments, cursor, segment, scratch, row, rows, marks);
            } else {
              rows = finish(arguments, cursor, segment, scratch, row, rows, marks);
            }
            declined += scratch.declined;
          } else if (hasEffects) {
            program.applyEffects(arguments, cursor, scratch, row, 0, rows);
          }
          row += rows;
        }
      } finally {
        if (!direct) {
          scratch.giveBack();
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
      long offset = values.column().offsetOf(arguments, cursor, from);
      if (!values.hasOnlyConstants(cursors.memory(cursor), offset, to - from)) {
        return false;
      }
    }
    return true;
  }

  /** Runs the rows of a block that escape, and then stores the others, up to one that throws. */
  private void finishAtOnce(
      @Nullable Object[] arguments,
      Object cursor,
      MemorySegment segment,
      Scratch scratch,
      int first,
      int rows,
      int[] marks)
      throws Exception {
    int count = scratch.list(marks, 0, rows);
    int[] listed = scratch.listed;
    scratch.declined = count;
    int next = 0;
    int end = 0;
    try {
      while (next < count) {
        int from = listed[next];
        int to = from + 1;
        for (next++; next < count && listed[next] == to; next++) {
          to++;
        }
        end = from;
        scalar.run(arguments, cursor, first + from, first + to);
      }
      end = rows;
    } finally {
      for (DeferredStore result : results) {
        long offset = result.column().offsetOf(arguments, cursor, first);
        result.keepListed(scratch, next, segment, offset);
        result.commit(scratch, 0, end, segment, offset);
      }
    }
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
        for (DeferredStore result : results) {
          long offset = result.column().offsetOf(arguments, cursor, first + done);
          result.commit(scratch, done, escaping - done, segment, offset);
        }
        if (hasEffects) {
          program.applyEffects(arguments, cursor, scratch, first, done, escaping);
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
    if (!plan.revalidation().compares()) {
      return !plan.revalidation().alwaysFails();
    }
    scratch.startComparing();
    return program.block(arguments, cursor, segment, scratch, 0, 0) && scratch.matchesRecord();
  }

  private static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    return e instanceof RuntimeException runtime ? runtime : new IllegalStateException(e);
  }

  /** A column of ordinals. A raw write can put any number there, for which scalar code throws. */
  private record EnumColumn(Column column, int constants) {
    /** Tests some rows, given the offset of the first. */
    boolean hasOnlyConstants(MemorySegment segment, long offset, int rows) {
      MemorySegment memory = Segments.pin(segment);
      int last = constants - 1;
      int signs = 0;
      if (column.isDense()) {
        // With a constant stride and no branch, the JIT vectorizes this.
        for (int row = 0; row < rows; row++) {
          int ordinal = memory.get(JAVA_INT_UNALIGNED, offset + (long) row * Integer.BYTES);
          signs |= ordinal | (last - ordinal);
        }
      } else {
        long stride = column.stride();
        for (int row = 0; row < rows; row++) {
          int ordinal = memory.get(JAVA_INT_UNALIGNED, offset + row * stride);
          signs |= ordinal | (last - ordinal);
        }
      }
      return signs >= 0;
    }
  }
}
