package dev.gatun.experiment;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Performs runs on this machine, one to a thread. A failure that the sharing of the machine may
 * have caused or shaped is not kept: that run is tried again at the end, alone.
 */
final class LocalRunner implements Runner {
  private final int threads;
  private final ProgressMeter meter;

  /** A budget turns worlds that outgrow the machine into failed runs rather than a kill. */
  private final long memory =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
          / 10
          * 9;

  private volatile boolean stopped;

  LocalRunner(int threads, ProgressMeter meter) {
    this.threads = threads;
    this.meter = meter;
  }

  @Override
  public void run(Simulator simulator, List<Run> runs, Results results)
      throws IOException, InterruptedException {
    int workers = Math.min(threads, runs.size());
    // With fewer runs than threads, the spare ones go to the runs' own systems.
    Pass shared = new Pass(simulator, runs, results, workers, threads / workers);
    shared.perform();
    int[] again = shared.postponed.stream().toArray();
    if (again.length > 0) {
      List<Run> postponed = new Sweep.Runs(again.length, i -> runs.get(again[i]));
      new Pass(simulator, postponed, results, 1, 1).perform();
    }
  }

  private final class Pass {
    private final Simulator simulator;
    private final List<Run> runs;
    private final Results results;
    private final int workers;
    private final int threadsEach;
    private final AtomicInteger next = new AtomicInteger();
    private final BitSet postponed;

    Pass(Simulator simulator, List<Run> runs, Results results, int workers, int threadsEach) {
      this.simulator = simulator;
      this.runs = runs;
      this.results = results;
      this.workers = workers;
      this.threadsEach = threadsEach;
      this.postponed = new BitSet(runs.size());
    }

    void perform() throws IOException, InterruptedException {
      try (ExecutorService pool =
          Executors.newThreadPerTaskExecutor(Thread.ofPlatform().name("gatun-run-", 1).factory())) {
        List<Future<Boolean>> working = new ArrayList<>();
        for (int i = 0; i < workers; i++) {
          working.add(pool.submit(this::work));
        }
        try {
          for (Future<Boolean> worker : working) {
            worker.get();
          }
        } catch (InterruptedException e) {
          stopped = true;
          throw e;
        } catch (ExecutionException e) {
          switch (e.getCause()) {
            case IOException fault -> throw fault;
            case RuntimeException fault -> throw fault;
            case Error fault -> throw fault;
            case null, default -> throw new IllegalStateException(e);
          }
        }
      }
    }

    private boolean work() throws IOException {
      try {
        for (int i; !stopped && (i = next.getAndIncrement()) < runs.size(); ) {
          if (!attempt(i)) {
            synchronized (postponed) {
              postponed.set(i);
            }
          }
        }
        return true;
      } catch (Throwable e) {
        stopped = true;
        throw e;
      }
    }

    /** Returns whether the run is done with. */
    private boolean attempt(int index) throws IOException {
      AtomicLong steps = new AtomicLong();
      try {
        Run run = runs.get(index);
        Attempt attempt = results.start(run);
        Simulator.Ending ending =
            simulator.simulate(
                run, attempt.samples(), threadsEach, memory / workers, () -> stepped(steps));
        // A model may have interrupted its own thread, which must not end the next run.
        var _ = Thread.interrupted();
        boolean inDoubt = threadsEach > 1 || (workers > 1 && ending.lackedMemory());
        if (stopped || (ending.failure() != null && inDoubt)) {
          return false;
        }
        attempt.finish(ending.failure());
        return true;
      } catch (OutOfMemoryError e) {
        if (workers == 1) {
          throw e;
        }
        return false;
      } finally {
        meter.addSteps(-steps.get());
      }
    }

    private void stepped(AtomicLong steps) {
      if (stopped) {
        throw new CancellationException();
      }
      steps.incrementAndGet();
      meter.addSteps(1);
    }
  }
}
