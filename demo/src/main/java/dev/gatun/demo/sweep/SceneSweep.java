package dev.gatun.demo.sweep;

import dev.gatun.demo.run.Progress;
import dev.gatun.demo.run.Run;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.ModelScene;
import dev.gatun.error.GatunException;
import dev.gatun.experiment.Failure;
import dev.gatun.experiment.Runner;
import dev.gatun.experiment.Sweep;
import dev.gatun.experiment.SweepJob;
import dev.gatun.experiment.SweepProgress;
import dev.gatun.experiment.SweepResult;
import dev.gatun.experiment.error.ExperimentError;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.StringJoiner;

/** One sweep of a scene's model, from its options to its summary. */
public final class SceneSweep {
  private static final int FAILURES_SHOWN = 3;

  private final String name;
  private final SweepOptions options;
  private final Sweep<?> sweep;
  private final PrintWriter out;
  private boolean started;

  /** Checks all parameters, and runs nothing. */
  public SceneSweep(String name, ModelScene<?> scene, SweepOptions options, PrintWriter out) {
    this.name = name;
    this.options = options;
    this.out = out;
    OptionalInt entities =
        options.entities == null ? OptionalInt.empty() : OptionalInt.of(options.entities);
    Sweep.Builder<?> builder =
        scene
            .sweep(options.assignments(), entities)
            .replicates(options.runs)
            .steps(options.steps)
            .every(options.every)
            .seed(options.seed);
    if (options.samples != null) {
      builder.latinHypercube(options.samples);
    }
    this.sweep = builder.build();
  }

  /** Writes the files, closes the progress, and then throws if any run failed. */
  public void execute(Progress progress) {
    long start = System.nanoTime();
    SweepResult result;
    try (progress) {
      result = job().onProgress(now -> show(now, progress)).run();
    } catch (GatunException e) {
      if (e.code() == ExperimentError.FILE_EXISTS || e.code() == ExperimentError.OTHER_SETTINGS) {
        throw new BadInputException(
            String.valueOf(e.getMessage()).replace("ask to overwrite it", "add --overwrite"), e);
      }
      throw e;
    }
    out.printf(
        Locale.ROOT,
        "%s: %,d %s of %,d %s in %.1f s, %,d failed%n",
        name,
        result.runs(),
        result.runs() == 1 ? "run" : "runs",
        options.steps,
        options.steps == 1 ? "step" : "steps",
        (System.nanoTime() - start) / 1e9,
        result.failed());
    result.files().forEach(file -> out.println("Wrote " + file.toAbsolutePath()));
    if (result.failed() > 0) {
      throw new Run.Failure(describeFailures(result));
    }
  }

  private SweepJob job() {
    SweepJob job =
        SweepJob.of(sweep, options.out == null ? Path.of(name + ".csv") : options.out)
            .overwrite(options.overwrite);
    if (options.chart != null) {
      job.chart(options.chart);
    }
    if (options.threads != null) {
      job.threads(options.threads);
    }
    if (options.spark != null) {
      job.runner(spark().at(options.spark));
    }
    return job;
  }

  /** The demo is not compiled against Spark, so that only those who ask for it download it. */
  private static Runner.Provider spark() {
    return ServiceLoader.load(Runner.Provider.class)
        .findFirst()
        .orElseThrow(() ->
            new BadInputException(
                "--spark needs Spark and ecs-spark on the class path. Use ./gatun in a checkout, or spark-submit."));
  }

  private void show(SweepProgress now, Progress progress) {
    if (!started && now.finished() > 0) {
      out.printf(Locale.ROOT, "Resuming: %,d of %,d runs are done.%n", now.finished(), now.runs());
      out.flush();
    }
    started = true;
    progress.update(
        now.fraction(),
        String.format(Locale.ROOT, "%,d of %,d runs", now.finished(), now.runs()),
        now.left());
  }

  private String describeFailures(SweepResult result) {
    StringJoiner text = new StringJoiner(System.lineSeparator());
    text.add(
        "%s of %s runs failed. The columns \"status\" and \"error\" tell which and why."
            .formatted(result.failed(), result.runs()));
    for (Failure failure : result.firstFailures().stream().limit(FAILURES_SHOWN).toList()) {
      var run = sweep.runs().get(failure.run());
      StringBuilder again = new StringBuilder("./gatun demo " + name);
      Sweep.valuesOf(sweep.parametersOf(run))
          .forEach((parameter, value) -> again.append(" --set " + word(parameter + "=" + value)));
      text.add("  Run %s, step %s: %s".formatted(run.number(), failure.step(), failure.message()));
      text.add("    To see it: %s --seed %s".formatted(again, run.seed()));
    }
    return text.toString();
  }

  private static String word(String text) {
    return text.matches("[\\w=.+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
