package dev.gatun.simd.run;

import com.sun.management.ThreadMXBean;
import dev.gatun.simd.emit.Program;
import dev.gatun.simd.emit.Scratch;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Temp;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/**
 * All that a warm-up measures. It runs stages over made-up rows, whose values mean nothing, so
 * races on them are harmless. Tests override it, so that no clock decides their outcome.
 */
public class LoopMeter {
  /** The one that the background thread uses. */
  public static final LoopMeter SHARED = new LoopMeter();

  private static final int VECTORS_PER_CALL = 32;
  private static final int CALLS_PER_ROUND = 25;

  /** As bits of any type it is an ordinary number: not zero, subnormal or NaN. */
  private static final byte FILLER = 0x3f;

  /** Slow to make in a new JVM, so it is left to the background thread. */
  private static final class Threads {
    static final ThreadMXBean BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  }

  /** Shared, as a world's memory is, so that the JIT sees the same checks. It is never closed. */
  private static final class Rows {
    static final MemorySegment MEMORY = Arena.ofShared().allocate(Program.EXERCISE_BYTES, 64);
  }

  private final Scratch scratch = new Scratch();

  protected LoopMeter() {}

  void reset(int temps) {
    scratch.reserve(temps);
    Rows.MEMORY.fill(FILLER);
    for (int temp = 0; temp < temps; temp++) {
      Arrays.fill(scratch.ints[temp], 1);
      Arrays.fill(scratch.longs[temp], 1);
      Arrays.fill(scratch.floats[temp], 1);
      Arrays.fill(scratch.doubles[temp], 1);
    }
  }

  /** Runs a round of a loop's batches and stages, and returns whether any of them allocated. */
  protected boolean exercise(LaneLoop loop) {
    Plan plan = loop.plan();
    reset(plan.temps());
    long before = allocatedBytes();
    for (int i = 0; i < CALLS_PER_ROUND; i++) {
      loop.rehearse();
    }
    boolean allocated = allocatedBytes() != before;
    for (int stage = 0; stage < plan.stages().size(); stage++) {
      int lanes = plan.stages().get(stage).lanes(plan.target());
      int rows = VECTORS_PER_CALL * (lanes == 1 ? 16 : lanes);
      allocated |= allocates(loop.program(), stage, rows, CALLS_PER_ROUND);
    }
    return allocated;
  }

  /** Runs a stage some number of times, and returns whether that allocated. */
  boolean allocates(Program program, int stage, int rows, int times) {
    long before = allocatedBytes();
    for (int i = 0; i < times; i++) {
      program.exercise(stage, Rows.MEMORY, scratch, rows);
    }
    return allocatedBytes() != before;
  }

  /** Runs each stage once on the caller's thread, and returns whether that allocated. */
  protected boolean isCold(LaneLoop loop) {
    Scratch own = Scratch.take(loop.plan().temps());
    long before = allocatedBytes();
    for (int stage = 0; stage < loop.plan().stages().size(); stage++) {
      loop.program().exercise(stage, Rows.MEMORY, own, loop.lanes());
    }
    loop.rehearse();
    boolean allocated = allocatedBytes() != before;
    own.giveBack();
    return allocated;
  }

  /** Returns the nanoseconds for all stages over a block, each at its best of a few runs. */
  protected long time(LaneLoop loop) {
    long total = 0;
    for (int stage = 0; stage < loop.plan().stages().size(); stage++) {
      reset(loop.plan().temps());
      long best = Long.MAX_VALUE;
      for (int run = 0; run < 8; run++) {
        long start = System.nanoTime();
        loop.program().exercise(stage, Rows.MEMORY, scratch, Temp.BLOCK);
        best = Math.min(best, System.nanoTime() - start);
      }
      total += best;
    }
    return total;
  }

  /** Returns this thread's processor time, or the clock's if that is not known. */
  protected long threadNanos() {
    return Threads.BEAN.isCurrentThreadCpuTimeSupported() && Threads.BEAN.isThreadCpuTimeEnabled()
        ? Threads.BEAN.getCurrentThreadCpuTime()
        : System.nanoTime();
  }

  /** Returns the time that the JIT has worked, or a constant if that is not known. */
  protected long compilerMillis() {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    return compiler != null && compiler.isCompilationTimeMonitoringSupported()
        ? compiler.getTotalCompilationTime()
        : 0;
  }

  /** Returns the heap bytes that this thread has allocated, or a constant if that is not known. */
  private static long allocatedBytes() {
    return Threads.BEAN.isThreadAllocatedMemorySupported()
        ? Threads.BEAN.getCurrentThreadAllocatedBytes()
        : 0;
  }
}
