package dev.gatun.internal.schedule.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** The data are plain fields, so only the job's own handoffs can make them visible. */
@SuppressWarnings("this-escape") // A job only keeps its family and its body until it runs.
public final class LoopStress {
  private LoopStress() {}

  /** A helper sees the input, the owner sees the output, and a late helper harms no later run. */
  @JCStressTest
  @Outcome(id = "6, 26", expect = ACCEPTABLE, desc = "Each piece ran once, with its run's input.")
  @State
  public static class Reuse extends Helping {
    private final int[] outputs = new int[3];
    private int input;
    private final LoopJob job = new LoopJob(pool, this, (_, piece) -> outputs[piece] += input);

    @Actor
    public void owner(II_Result result) {
      result.r1 = run(2, 3);
      result.r2 = run(10, 2);
      finished = true;
    }

    @Actor
    public void helper() {
      helpUntilFinished();
    }

    private int run(int value, int pieces) {
      input = value;
      return job.run(pieces) == null ? outputs[0] + outputs[1] + outputs[2] : -1;
    }
  }

  /** The same for a job that gives each thread a range. */
  @JCStressTest
  @Outcome(id = "6, 26", expect = ACCEPTABLE, desc = "Each piece ran once, with its run's input.")
  @State
  public static class ReuseOfRanges extends Helping {
    private final int[] outputs = new int[3];
    private int input;
    private final RangeJob job = new RangeJob(pool, this, (_, piece) -> outputs[piece] += input);

    @Actor
    public void owner(II_Result result) {
      input = 2;
      result.r1 = job.run(3) == null ? Arrays.stream(outputs).sum() : -1;
      input = 10;
      result.r2 = job.run(2) == null ? Arrays.stream(outputs).sum() : -1;
      finished = true;
    }

    @Actor
    public void helper() {
      helpUntilFinished();
    }
  }

  /** Pieces 1 and 2 both throw. */
  @JCStressTest
  @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The earliest failure, after piece 0 finished.")
  @State
  public static class Failure extends Helping {
    private static final Exception[] FAILURES = {null, new Exception("1"), new Exception("2")};

    private int finishedPieces;
    private final LoopJob job =
        new LoopJob(
            pool,
            this,
            (_, piece) -> {
              if (piece > 0) {
                throw FAILURES[piece];
              }
              finishedPieces++;
            });

    @Actor
    public void owner(II_Result result) {
      result.r1 = Arrays.asList(FAILURES).indexOf(job.run(3));
      result.r2 = finishedPieces;
      finished = true;
    }

    @Actor
    public void helper() {
      helpUntilFinished();
    }
  }

  /** Two owners run nested loops, and help each other while they wait. */
  @JCStressTest
  @Outcome(id = "4, 4", expect = ACCEPTABLE, desc = "Each block ran once.")
  @State
  public static class Nested extends Helping {
    private final ParallelLoops loops = new ParallelLoops(pool, this);

    @Actor
    public void first(II_Result result) {
      result.r1 = visitAll();
      helpUntilFinished();
    }

    @Actor
    public void second(II_Result result) {
      var _ = pool.helpOnce(null, 1);
      result.r2 = visitAll();
      finished = true;
    }

    private int visitAll() {
      int[] visits = new int[4];
      loops.forEach(
          2, 1, (outer, _) -> loops.forEach(2, 1, (inner, _) -> visits[2 * outer + inner]++));
      return Arrays.stream(visits).filter(count -> count == 1).sum();
    }
  }

  /** A real worker is offered a piece while it is on its way to park, or parked. */
  @JCStressTest
  @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Both pieces ran at the same time.")
  @State
  public static class WakeUp {
    private static final Pool POOL = new Pool(2, 0, Long.MAX_VALUE);

    /** Less than a worker sleeps by itself, so that a lost wake-up shows. */
    private static final int PATIENCE_SECONDS = 4;

    private final CountDownLatch arrived = new CountDownLatch(2);
    private final int[] met = new int[2];

    @Actor
    public void owner(II_Result result) {
      // jcstress may run several copies of a test with one actor, and there is one worker.
      synchronized (POOL) {
        var _ = new LoopJob(POOL, this, this::meet).run(2);
      }
      result.r1 = met[0];
      result.r2 = met[1];
    }

    private void meet(int rank, int piece) throws InterruptedException {
      arrived.countDown();
      met[piece] = arrived.await(PATIENCE_SECONDS, TimeUnit.SECONDS) ? 1 : 0;
    }
  }
}
