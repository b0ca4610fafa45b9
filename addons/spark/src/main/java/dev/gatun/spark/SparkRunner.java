package dev.gatun.spark;

import dev.gatun.experiment.Run;
import dev.gatun.experiment.Runner;
import dev.gatun.experiment.Simulator;
import dev.gatun.experiment.error.ExperimentError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Brings runs back to the driver as they finish. Each batch is a job of its own: one job for all
 * would give nothing until its end, and Spark limits the size of a job's results.
 */
final class SparkRunner implements Runner {
  private static final int BATCHES_PER_CORE = 8;
  private static final int MOST_RUNS_PER_BATCH = 32;

  /** One that runs and one that waits, so that no core idles while results travel. */
  private static final int JOBS_PER_CORE = 2;

  private final JavaSparkContext context;

  private record Batch(List<Run> runs, List<Tasks.Finished> results) {}

  SparkRunner(JavaSparkContext context) {
    this.context = context;
  }

  @Override
  public void run(Simulator simulator, List<Run> runs, Results results)
      throws IOException, InterruptedException {
    Tasks.ToBytes task = new Tasks.ToBytes(Tasks.portable(simulator));
    String group = "gatun-" + UUID.randomUUID();
    ExecutorService pool = Executors.newCachedThreadPool();
    CompletionService<Batch> jobs = new ExecutorCompletionService<>(pool);
    int running = 0;
    try {
      for (int next = 0; next < runs.size() || running > 0; ) {
        // Executors come and go, so the count of cores is asked for each time.
        int cores = context.defaultParallelism();
        if (next < runs.size() && running < JOBS_PER_CORE * cores) {
          int share = (runs.size() - next) / (BATCHES_PER_CORE * cores);
          int end = next + Math.clamp(share, 1, MOST_RUNS_PER_BATCH);
          List<Run> batch = new ArrayList<>(runs.subList(next, end));
          var _ = jobs.submit(() -> perform(batch, task, group));
          next = end;
          running++;
        } else {
          keep(nextOf(jobs).get(), results);
          running--;
        }
      }
    } catch (ExecutionException e) {
      throw stopped(e.getCause() == null ? e : e.getCause());
    } catch (IllegalStateException e) {
      throw stopped(e); // The context has stopped.
    } finally {
      pool.shutdownNow();
      if (running > 0 && !context.sc().isStopped()) {
        context.sc().cancelJobGroupAndFutureJobs(group);
      }
    }
  }

  /** A job that is submitted while its context stops may never end. */
  private Future<Batch> nextOf(CompletionService<Batch> jobs) throws InterruptedException {
    while (true) {
      Future<Batch> done = jobs.poll(1, TimeUnit.SECONDS);
      if (done != null) {
        return done;
      }
      if (context.sc().isStopped()) {
        throw new IllegalStateException("its context has stopped");
      }
    }
  }

  private Batch perform(List<Run> batch, Tasks.ToBytes task, String group) {
    String name = "Runs %s to %s".formatted(batch.getFirst().number(), batch.getLast().number());
    context.setJobGroup(group, name, /* interruptOnCancel= */ true);
    return new Batch(batch, context.parallelize(batch, 1).map(task).collect());
  }

  private static void keep(Batch batch, Results results) throws IOException {
    for (int i = 0; i < batch.runs().size(); i++) {
      Tasks.Finished finished = batch.results().get(i);
      Attempt attempt = results.start(batch.runs().get(i));
      try (InputStream samples =
          new GZIPInputStream(new ByteArrayInputStream(finished.gzippedSamples()))) {
        samples.transferTo(attempt.samples());
      }
      attempt.finish(finished.failure());
    }
  }

  static RuntimeException stopped(Throwable cause) {
    String reason = cause.toString().lines().findFirst().orElse("").replaceFirst("\\.$", "");
    return ExperimentError.SWEEP_STOPPED.exception(
        "Spark gave up: %s. The finished runs are kept: mend that, and start the sweep again."
            .formatted(reason),
        cause);
  }
}
