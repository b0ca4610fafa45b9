package dev.gatun.experiment;

import static dev.gatun.experiment.Checks.assertRefused;
import static dev.gatun.experiment.Checks.column;
import static dev.gatun.experiment.Checks.select;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepJobTest {
  @TempDir private Path folder;

  /** Lets a test take part in each run's set-up. */
  private record Hooked(Consumer<World> hook) implements Model<Walk.Rules> {
    @Override
    public void populate(Walk.Rules rules, World world) {
      hook.accept(world);
    }

    @Override
    public void addSystems(Walk.Rules rules, World world, ScheduleBuilder schedule) {}

    @Override
    public void measure(Measures measures) {}
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void theFilesAreTheSameOnAnyNumberOfThreads(String format) throws Exception {
    Sweep<Walk.Rules> sweep =
        Walk.sweep().set("walkers=1500,2").set("fault=none,exception").replicates(2).build();
    List<Path> first = run(sweep, "1." + format, 1).files();
    for (int threads : new int[] {3, 16}) {
      List<Path> files = run(sweep, threads + "." + format, threads).files();
      for (int i = 0; i < 2; i++) {
        assertThat(files.get(i)).hasSameBinaryContentAs(first.get(i));
      }
    }
    assertThat(column(first.getLast(), "select count(*) from FILE"))
        .containsExactly(1502L * 2 * (6 + 3));
    assertThat(folder.toFile().list()).hasSize(6);
  }

  @Test
  void aRowCanBeHadAgainFromItsSeedAndParametersAlone() throws Exception {
    Sweep<Walk.Rules> sweep =
        Walk.sweep().set("walkers=2,3").replicates(3).steps(7).every(2).build();
    Path file = run(sweep, "runs.csv", 2).files().getFirst();
    assertThat(column(file, "select step from FILE where run = 4")).containsExactly(0L, 2L, 4L, 6L);
    List<Object> row =
        select(file, "select seed, centre, squares from FILE where run = 4 and step = 6")
            .getFirst();
    try (World world = World.builder().seed((Long) row.getFirst()).build();
        Schedule schedule = Schedule.builder(world).add(WalkSystems.ALL).build()) {
      world.setResource(Walk.DEFAULTS);
      new Walk().populate(Walk.DEFAULTS, world);
      for (int step = 0; step < 6; step++) {
        schedule.tick(1 / 60.0);
      }
      assertThat(Measures.of(new Walk()).read(world).values())
          .containsExactly(3L, row.get(1), row.get(2));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aRunThatThrowsIsRecordedAndDisturbsNoOther(int threads) throws Exception {
    Sweep<Walk.Rules> sweep =
        Walk.sweep()
            .set("fault=set_up,exception,stack_overflow,budget,interrupt,none")
            .memoryBudget(16 << 20)
            .build();
    SweepResult result = run(sweep, "runs.csv", threads);
    Path file = result.files().getFirst();
    assertThat(result.failed()).isEqualTo(5);
    assertThat(result.firstFailures()).extracting(Failure::step).startsWith(0L, 3L, 3L, 3L);
    List<Object> errors = column(file, "select error from FILE where error is not null");
    assertThat(errors).isEqualTo(result.firstFailures().stream().map(Failure::message).toList());
    List<String> words =
        List.of("no start", "lost, \"quite\"\nlost", "StackOverflowError", "16777216", "E402");
    for (int i = 0; i < words.size(); i++) {
      assertThat((String) errors.get(i)).containsOnlyOnce(words.get(i));
    }
    assertThat(select(file, "select step, status, count from FILE where run = 1 and step > 1"))
        .hasToString("[[2, failed, 3], [3, failed, null]]");

    Path alone = run(Walk.sweep().build(), "alone.csv", 1).files().getFirst();
    String healthy = "select * exclude (run) from FILE where status = 'ok'";
    assertThat(select(file, healthy)).hasSize(6).isEqualTo(select(alone, healthy));
  }

  @Test
  void aRunThatLackedMemoryBesideOthersIsTriedAgainAlone() {
    AtomicInteger attempts = new AtomicInteger();
    Model<Walk.Rules> model =
        new Hooked(_ -> {
          if (attempts.incrementAndGet() == 1) {
            throw new OutOfMemoryError();
          }
        });
    Sweep<Walk.Rules> sweep = Sweep.builder(model, Walk.DEFAULTS).replicates(4).build();
    assertThat(run(sweep, "runs.csv", 2).failed()).isZero();
    assertThat(attempts).hasValue(5);
  }

  @Test
  void anInterruptStopsEvenAnEndlessRun() {
    Thread caller = Thread.currentThread();
    CountDownLatch both = new CountDownLatch(2);
    Model<Walk.Rules> model =
        new Hooked(_ -> {
          both.countDown();
          Failable.run(both::await);
          caller.interrupt();
        });
    Sweep<Walk.Rules> sweep =
        Sweep.builder(model, Walk.DEFAULTS).replicates(2).steps(Long.MAX_VALUE).build();
    assertRefused(ExperimentError.SWEEP_STOPPED, () -> run(sweep, "runs.csv", 2), "interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"runs.csv", "runs.walkers.csv", "runs.svg"})
  void replacesNoFileUnasked(String name) throws IOException {
    Path mine = Files.writeString(folder.resolve(name), "mine");
    SweepJob job =
        SweepJob.of(Walk.sweep().build(), folder.resolve("runs.csv"))
            .chart(folder.resolve("runs.svg"));
    assertRefused(ExperimentError.FILE_EXISTS, job::run, name);
    assertThat(folder.toFile().list()).containsExactly(name);
    assertThat(mine).hasContent("mine");
    assertThat(job.overwrite(true).run().files()).hasSize(3).contains(mine);
    assertThat(mine).content().isNotEqualTo("mine");
  }

  @Test
  void aFileThatAppearsMeanwhileIsKeptAndSoAreTheRuns() throws IOException {
    Path file = folder.resolve("runs.csv");
    Model<Walk.Rules> model = new Hooked(_ -> Failable.run(() -> Files.writeString(file, "mine")));
    SweepJob job = SweepJob.of(Sweep.builder(model, Walk.DEFAULTS).build(), file);
    assertRefused(ExperimentError.FILE_EXISTS, job::run, "runs.csv");
    assertThat(file).hasContent("mine");
    Files.delete(file);
    assertThat(job.run().resumed()).isEqualTo(1);
  }

  @Test
  void reportsProgressFromStartToEnd() {
    List<SweepProgress> reports = new ArrayList<>();
    SweepJob.of(Walk.sweep().replicates(4).build(), folder.resolve("runs.csv"))
        .onProgress(reports::add)
        .run();
    assertThat(reports)
        .startsWith(new SweepProgress(0, 4, 0, Optional.empty()))
        .endsWith(new SweepProgress(4, 4, 1, Optional.of(Duration.ZERO)));
  }

  @Test
  void theTimeLeftCountsStepsAndNotResumedRuns() {
    AtomicLong nanos = new AtomicLong();
    ProgressMeter meter = new ProgressMeter(10, 4, 100, nanos::get);
    meter.addRun();
    meter.addSteps(50);
    nanos.set(Duration.ofSeconds(3).toNanos());
    assertThat(meter.read())
        .isEqualTo(new SweepProgress(5, 10, 0.55, Optional.of(Duration.ofSeconds(9))));
    meter.addRun();
    meter.addRun();
    nanos.set(Duration.ofSeconds(5).toNanos());
    assertThat(meter.read().left()).as("at the later pace").contains(Duration.ofMillis(2500));
  }

  /** Its rows would fill the heap several times. */
  static final class LongRun {
    private LongRun() {}

    static void main(String[] args) {
      SweepJob.of(Walk.sweep().set("walkers=1000").steps(999).build(), Path.of(args[0])).run();
    }
  }

  @Test
  void oneLongRunNeedsLittleMemory() throws Exception {
    Process process = Checks.startJvm("48m", LongRun.class, folder.resolve("long.parquet"));
    try {
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
    } finally {
      process.destroyForcibly();
    }
    assertThat(column(folder.resolve("long.walkers.parquet"), "select count(*) from FILE"))
        .containsExactly(1_000_000L);
  }

  private SweepResult run(Sweep<?> sweep, String name, int threads) {
    return SweepJob.of(sweep, folder.resolve(name)).threads(threads).run();
  }
}
