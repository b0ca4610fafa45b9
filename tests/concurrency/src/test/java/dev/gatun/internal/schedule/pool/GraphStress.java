package dev.gatun.internal.schedule.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Runs the diamond 0, then 1 and 2, then 3, whose nodes pass values on in plain fields. */
@SuppressWarnings("this-escape") // A job only keeps its family and its body until it runs.
public final class GraphStress {
  private static final int[][] DIAMOND = {{1, 2}, {3}, {3}, {}};

  private GraphStress() {}

  /** Each node sees those before it, in two runs of one job. */
  @JCStressTest
  @Outcome(id = "15, 1", expect = ACCEPTABLE, desc = "In order, and the pinned node on the owner.")
  @State
  public static class Order extends Helping {
    private final int[] values = new int[4];
    private final GraphJob job =
        new GraphJob(pool, this, DIAMOND, new boolean[] {false, true, false, false}, this::compute);
    private Thread ranPinned;

    @Actor
    public void owner(II_Result result) {
      boolean first = job.run();
      result.r1 = job.run() && first ? values[3] : -1;
      result.r2 = Thread.currentThread().equals(ranPinned) ? 1 : 0;
      finished = true;
    }

    @Actor
    public void helper() {
      helpUntilFinished();
    }

    private boolean compute(int node) {
      values[node] =
          switch (node) {
            case 0 -> values[3] + 1;
            case 1, 2 -> values[0] + node;
            default -> values[1] + values[2];
          };
      if (node == 1) {
        ranPinned = Thread.currentThread();
      }
      return true;
    }
  }

  /** Node 1 stops the graph. The result is how often nodes 2 and 3 were entered and left. */
  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "Node 2 did not start.")
  @Outcome(id = "2, 0", expect = ACCEPTABLE, desc = "Node 2 had started, and finished.")
  @State
  public static class Stop extends Helping {
    private final int[] steps = new int[4];
    private final GraphJob job = new GraphJob(pool, this, DIAMOND, new boolean[4], this::step);

    @Actor
    public void owner(II_Result result) {
      result.r1 = job.run() ? -1 : steps[2];
      result.r2 = steps[3];
      finished = true;
    }

    @Actor
    public void helper() {
      helpUntilFinished();
    }

    private boolean step(int node) {
      steps[node]++;
      var _ = pool.helpOnce(this, 0);
      steps[node]++;
      return node != 1;
    }
  }
}
