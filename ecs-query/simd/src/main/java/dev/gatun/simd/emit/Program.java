package dev.gatun.simd.emit;

import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Temp;
import dev.gatun.simd.source.Column;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The emitted form of a {@link Plan}. It has no state, so any thread may use it. */
public interface Program {
  /** The bytes that {@link #exercise} needs. */
  int EXERCISE_BYTES =
      ProgramEmitter.EXERCISE_COLUMNS * ProgramEmitter.EXERCISE_PITCH
          + Temp.BLOCK * Column.MAX_LANE_STRIDE;

  /**
   * Runs the steps over a block of rows, or with no rows computes only the uniform values.
   *
   * @param rows a multiple of the plan's lanes, and at most a temp's if the plan has temps
   * @return false if nothing was written, and scalar code must run the block
   */
  boolean block(
      @Nullable Object[] arguments,
      Object cursor,
      MemorySegment memory,
      Scratch scratch,
      int firstRow,
      int rows);

  /** Makes the plan's calls and writes for a part of the block, counted from its first row. */
  void applyEffects(
      @Nullable Object[] arguments, Object cursor, Scratch scratch, int firstRow, int from, int to);

  /** Runs one stage over made-up columns, touching nothing of the user's. */
  void exercise(int stage, MemorySegment memory, Scratch scratch, int rows);
}
