package dev.gatun.experiment;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.TableFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a sweep into files, whose bytes do not depend on threads or on interruptions. Not
 * thread-safe.
 *
 * <p>Runs stream into a file like {@code runs.csv.partial}, from which the same job goes on after a
 * kill. The results get their names only when they are whole.
 */
public final class SweepJob {
  private static final int MAX_THREADS = 1024;
  private static final long REPORT_MILLIS = 200;
  private static final String RESUME =
      "The finished runs are kept: start the sweep again to go on.";

  private final Sweep<?> sweep;
  private final Path file;
  private int threads = Runtime.getRuntime().availableProcessors();
  private @Nullable Runner runner;
  private @Nullable Path chart;
  private boolean overwrite;
  private Consumer<SweepProgress> listener = _ -> {};

  private SweepJob(Sweep<?> sweep, Path file) {
    this.sweep = sweep;
    this.file = file;
  }

  /**
   * Starts the settings. Each recorded query gets a file beside this one.
   *
   * @throws GatunException unless the file's name ends in {@code .csv} or {@code .parquet}
   */
  public static SweepJob of(Sweep<?> sweep, Path file) {
    var _ = TableFormat.of(file);
    return new SweepJob(sweep, file);
  }

  /** Sets the threads of this machine, up to 1,024. The default is one for each processor. */
  public SweepJob threads(int count) {
    if (count < 1 || count > MAX_THREADS) {
      throw ExperimentError.BAD_SETTING.exception(
          "The count of threads is %s. Give 1 to %s.".formatted(count, MAX_THREADS));
    }
    this.threads = count;
    return this;
  }

  /** Performs the runs elsewhere than on this machine's threads. */
  public SweepJob runner(Runner elsewhere) {
    this.runner = elsewhere;
    return this;
  }

  /** Also draws the mean and the standard deviation of each number that is recorded. */
  public SweepJob chart(Path svg) {
    if (!svg.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      throw ExperimentError.BAD_SETTING.exception(
          "%s cannot be a chart. End the name in .svg.".formatted(svg));
    }
    this.chart = svg;
    return this;
  }

  /** Allows replacing finished files, and discarding an unfinished sweep of other settings. */
  public SweepJob overwrite(boolean allowed) {
    this.overwrite = allowed;
    return this;
  }

  /** Reports at the start, five times a second and after the last run, one call at a time. */
  public SweepJob onProgress(Consumer<SweepProgress> progress) {
    this.listener = progress;
    return this;
  }

  /**
   * Performs the runs that have not finished yet, and writes the files. A run that throws is
   * recorded as failed, and does not fail this call.
   *
   * @throws GatunException before any run, if a file exists, is in use or belongs to other
   *     settings; and later if the disk or the cluster fails, or this thread is interrupted
   */
  public SweepResult run() {
    Export export = new Export(sweep, file, chart, overwrite);
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    Outputs.prepare(export.files());
    if (!overwrite && !Files.exists(partial)) {
      Outputs.refuseExisting(export.files());
    }
    List<Run> runs = sweep.runs();
    try (Journal journal = Journal.open(partial, new Settings(sweep), runs.size(), overwrite)) {
      int[] pending = journal.pending();
      // With no run pending, the files may be this sweep's own, from just before a kill.
      if (pending.length > 0) {
        if (!overwrite) {
          Outputs.refuseExisting(export.files());
        }
        perform(new Sweep.Runs(pending.length, i -> runs.get(pending[i])), journal);
      }
      SweepResult result = export.write(journal, runs.size() - pending.length);
      journal.delete();
      return result;
    } catch (IOException e) {
      throw Outputs.notWritten(file, e, RESUME);
    } catch (UncheckedIOException e) {
      throw Outputs.notWritten(file, requireNonNull(e.getCause()), RESUME);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ExperimentError.SWEEP_STOPPED.exception("The sweep was interrupted. " + RESUME, e);
    }
  }

  private void perform(List<Run> pending, Journal journal)
      throws IOException, InterruptedException {
    int runs = sweep.runs().size();
    Simulator simulator = sweep.simulator();
    ProgressMeter meter =
        new ProgressMeter(
            runs, runs - pending.size(), simulator.limits().steps(), System::nanoTime);
    listener.accept(meter.read());
    try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
      var _ =
          timer.scheduleWithFixedDelay(
              () -> listener.accept(meter.read()),
              REPORT_MILLIS,
              REPORT_MILLIS,
              TimeUnit.MILLISECONDS);
      (runner == null ? new LocalRunner(threads, meter) : runner)
          .run(simulator, pending, run -> journal.start(run, meter::addRun));
    } finally {
      // A first start that got nowhere, as with a wrong address, must not bind the next one.
      if (journal.pending().length == runs) {
        journal.delete();
      }
    }
    int missing = journal.pending().length;
    if (missing > 0) {
      throw ExperimentError.SWEEP_STOPPED.exception(
          "The runner left %s runs unfinished. %s".formatted(missing, RESUME));
    }
    listener.accept(meter.read());
  }
}
