package dev.gatun.simd.run;

import dev.gatun.simd.emit.Program;
import dev.gatun.simd.emit.Scratch;
import dev.gatun.simd.plan.Temp;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Made-up rows for stages to run over. Their values mean nothing, so races on them are harmless.
 */
final class SyntheticRows {
  /** As bits of any type it is an ordinary number: not zero, subnormal or NaN. */
  private static final byte FILLER = 0x3f;

  /** Shared, as a world's memory is, so that the JIT sees the same checks. It is never closed. */
  private final MemorySegment memory = Arena.ofShared().allocate(Program.EXERCISE_BYTES, 64);

  private final Scratch scratch = new Scratch();

  void reset(int temps) {
    scratch.reserve(temps);
    memory.fill(FILLER);
    for (int temp = 0; temp < temps; temp++) {
      Arrays.fill(scratch.ints[temp], 1);
      Arrays.fill(scratch.longs[temp], 1);
      Arrays.fill(scratch.floats[temp], 1);
      Arrays.fill(scratch.doubles[temp], 1);
    }
  }

  /** Rehearses a loop's batches some number of times, and returns whether that allocated. */
  boolean allocates(LaneLoop loop, int times) {
    long before = Jvm.allocatedBytes();
    for (int i = 0; i < times; i++) {
      loop.rehearse();
    }
    return Jvm.allocatedBytes() != before;
  }

  /** Runs a stage some number of times, and returns whether that allocated. */
  boolean allocates(Program program, int stage, int rows, int times) {
    long before = Jvm.allocatedBytes();
    for (int i = 0; i < times; i++) {
      program.exercise(stage, memory, scratch, rows);
    }
    return Jvm.allocatedBytes() != before;
  }

  /** Runs each stage once on the caller's thread, and returns whether that allocated. */
  boolean isCold(LaneLoop loop) {
    Scratch own = Scratch.take(loop.plan().temps());
    long before = Jvm.allocatedBytes();
    for (int stage = 0; stage < loop.plan().stages().size(); stage++) {
      loop.program().exercise(stage, memory, own, loop.lanes());
    }
    loop.rehearse();
    boolean allocated = Jvm.allocatedBytes() != before;
    own.giveBack();
    return allocated;
  }

  /** Returns the nanoseconds for all stages over a block, each at its best of a few runs. */
  long time(LaneLoop loop) {
    long total = 0;
    for (int stage = 0; stage < loop.plan().stages().size(); stage++) {
      reset(loop.plan().temps());
      long best = Long.MAX_VALUE;
      for (int run = 0; run < 8; run++) {
        long start = System.nanoTime();
        loop.program().exercise(stage, memory, scratch, Temp.BLOCK);
        best = Math.min(best, System.nanoTime() - start);
      }
      total += best;
    }
    return total;
  }
}
