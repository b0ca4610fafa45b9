package dev.gatun.experiment;

import static dev.gatun.experiment.Checks.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class ResumeTest {
  @TempDir private Path folder;

  private static Sweep.Builder<Walk.Rules> small() {
    return Walk.sweep().set("fault=none,exception").replicates(2);
  }

  /** Runs a sweep that never ends by itself, and says when some of its runs have finished. */
  static final class Victim {
    static final Sweep<Walk.Rules> SWEEP = Walk.sweep().set("walkers=20").replicates(150).build();

    private Victim() {}

    static void main(String[] args) {
      Runner endless =
          (simulator, runs, results) -> {
            for (int i = 0; ; i = Math.min(i + 1, runs.size() - 1)) {
              Runner.Attempt attempt = results.start(runs.get(i));
              Failure failure = simulator.simulate(runs.get(i), attempt.samples());
              if (i < runs.size() - 1) {
                attempt.finish(failure);
              }
              if (i == 20) {
                IO.println("running");
              }
            }
          };
      SweepJob.of(SWEEP, Path.of(args[0])).runner(endless).run();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aKilledProcessIsResumedAndUntilThenHasTheFileToItself(String format) throws Exception {
    Path file = folder.resolve("runs." + format);
    SweepJob job = SweepJob.of(Victim.SWEEP, file);
    Process victim = Checks.startJvm("128m", Victim.class, file);
    try (BufferedReader output = victim.inputReader()) {
      assertThat(output.lines().anyMatch("running"::equals)).isTrue();
      assertRefused(ExperimentError.FILE_IN_USE, job.overwrite(true)::run, "Another sweep");
    } finally {
      victim.destroyForcibly().waitFor();
    }
    assertThat(file).doesNotExist();

    SweepResult resumed = job.overwrite(false).run();
    assertThat(resumed.resumed()).isBetween(21, 149);
    List<Path> whole = SweepJob.of(Victim.SWEEP, folder.resolve("whole." + format)).run().files();
    assertThat(resumed.files().getFirst()).hasSameBinaryContentAs(whole.getFirst());
    assertThat(resumed.files().getLast()).hasSameBinaryContentAs(whole.getLast());
    assertThat(folder.toFile().list()).hasSize(4);
  }

  @Test
  void aJournalThatIsCutOrDamagedAnywhereGivesTheSameFiles() throws IOException {
    Sweep<Walk.Rules> sweep = small().set("walkers=1,350").build();
    Path whole = SweepJob.of(sweep, folder.resolve("whole.csv")).run().files().getLast();
    byte[] journal = Files.readAllBytes(stopAfter(6, sweep));
    TreeSet<Integer> resumed = new TreeSet<>();
    int[] cuts =
        IntStream.concat(
                IntStream.iterate(0, at -> at < journal.length, at -> at + 5 + at / 2),
                IntStream.of(journal.length - 1, journal.length))
            .toArray();
    for (int cut : cuts) {
      // A power cut can also leave the file at its full length, with zeros.
      byte[] torn = Arrays.copyOf(journal, cut);
      Files.write(partial(), cut > 20 && cut % 2 == 0 ? Arrays.copyOf(torn, journal.length) : torn);
      SweepResult result = job(sweep).run();
      resumed.add(result.resumed());
      assertThat(result.files().getLast()).as("cut at %s", cut).hasSameBinaryContentAs(whole);
      for (Path file : result.files()) {
        Files.delete(file);
      }
    }
    assertThat(resumed).contains(0, 4, 5, 6);
  }

  @Test
  void aKillWhileTheFilesWereGettingTheirNamesIsResumed() throws IOException {
    Sweep<Walk.Rules> sweep = small().build();
    Path kept = folder.resolve("kept");
    Runner copying =
        (simulator, runs, results) -> {
          firstOf(runs.size()).run(simulator, runs, results);
          Files.copy(partial(), kept);
        };
    Path file = job(sweep).runner(copying).run().files().getFirst();
    String whole = Files.readString(file);
    Files.move(file, folder.resolve(".runs.csv.gatun-draft"));
    Files.move(kept, partial());

    assertThat(job(sweep).run().resumed()).isEqualTo(4);
    assertThat(file).hasContent(whole);
    assertThat(folder.toFile().list()).containsOnly("runs.csv", "runs.walkers.csv");
  }

  @Test
  void otherSettingsAreNamedAndCostNothing() throws IOException {
    byte[] journal = Files.readAllBytes(stopAfter(1, small().build()));
    Map<String, Sweep.Builder<Walk.Rules>> others =
        Map.of(
            "steps was 5 and is now 6", small().steps(6),
            "interval was 1 and is now 2", small().every(2),
            "seed was 1 and is now 2", small().seed(2),
            "replicates was 2 and is now 3", small().replicates(3),
            "walkers was 3 and is now 3,4", small().set("walkers=3,4"),
            "was a grid and is now 2 samples", small().latinHypercube(2),
            "is now dev.gatun.experiment.ResumeTest$Empty",
                Sweep.builder(new Empty(), Walk.DEFAULTS));
    others.forEach((words, other) ->
        assertRefused(ExperimentError.OTHER_SETTINGS, job(other.build())::run, words));
    assertThat(partial()).hasBinaryContent(journal);
    assertThat(job(small().seed(2).build()).overwrite(true).run().resumed()).isZero();
  }

  @Test
  void aModelsFieldsAreSettingsByTheirValues() throws IOException {
    stopAfter(1, geared(1, 5));
    assertRefused(ExperimentError.OTHER_SETTINGS, job(geared(1000, 5))::run, "gain=1000");
    assertRefused(ExperimentError.OTHER_SETTINGS, job(geared(1, 6))::run, "the model was");
    assertThat(job(geared(1, 5)).run().resumed()).isEqualTo(1);
  }

  private static Sweep<Walk.Rules> geared(int gain, int teeth) {
    return Sweep.builder(new Geared(gain, teeth), Walk.DEFAULTS).replicates(2).build();
  }

  static final class Geared extends Empty {
    final int gain;
    final List<int[]> teeth;
    final Geared self = this;
    final Object lock = new Object();
    final transient long made = System.nanoTime();

    Geared(int gain, int teeth) {
      this.gain = gain;
      this.teeth = List.of(new int[] {teeth});
    }
  }

  @Test
  void aChangeToTheModelsRulesIsAnotherSetting() throws Exception {
    try (URLClassLoader first = compile("first", 1);
        URLClassLoader same = compile("same", 1);
        URLClassLoader changed = compile("changed", 2)) {
      stopAfter(1, sweepOf(first));
      assertRefused(ExperimentError.OTHER_SETTINGS, job(sweepOf(changed))::run, "model's code");
      assertThat(job(sweepOf(same)).run().resumed()).isEqualTo(1);
    }
  }

  @Test
  void someoneElsesFileOfTheJournalsNameIsLeftAlone() throws IOException {
    Files.writeString(partial(), "mine");
    assertRefused(ExperimentError.OTHER_SETTINGS, job(small().build())::run, "is not the record");
    assertThat(partial()).hasContent("mine");
  }

  @Test
  void twoSweepsOfOneProcessCannotShareAFileEither() {
    Runner nested =
        (simulator, runs, results) -> {
          assertRefused(ExperimentError.FILE_IN_USE, job(small().build())::run, "Another sweep");
          firstOf(runs.size()).run(simulator, runs, results);
        };
    assertThat(job(small().build()).runner(nested).run().runs()).isEqualTo(4);
  }

  public static class Empty implements Model<Walk.Rules> {
    @Override
    public void populate(Walk.Rules rules, World world) {}

    @Override
    public void addSystems(Walk.Rules rules, World world, ScheduleBuilder schedule) {}

    @Override
    public void measure(Measures measures) {}
  }

  /** Compiles a model whose rule is in another class than its own. */
  private URLClassLoader compile(String name, int rule) throws IOException {
    Path classes = Files.createDirectory(folder.resolve(name));
    String source =
        """
        public class Mine extends dev.gatun.experiment.ResumeTest.Empty {
          @Override public double step() { return Rule.apply() * 0 + 1; }
        }
        class Rule { static int apply() { return %s; } }
        """
            .formatted(rule);
    Path file = Files.writeString(classes.resolve("Mine.java"), source);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, file.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {classes.toUri().toURL()});
  }

  private static Sweep<Walk.Rules> sweepOf(ClassLoader loader) throws ReflectiveOperationException {
    Empty model = loader.loadClass("Mine").asSubclass(Empty.class).getConstructor().newInstance();
    return Sweep.builder(model, Walk.DEFAULTS).replicates(2).build();
  }

  private Path partial() {
    return folder.resolve("runs.csv.partial");
  }

  private SweepJob job(Sweep<?> sweep) {
    return SweepJob.of(sweep, folder.resolve("runs.csv"));
  }

  private Path stopAfter(int count, Sweep<?> sweep) {
    assertRefused(ExperimentError.SWEEP_STOPPED, job(sweep).runner(firstOf(count))::run, "kept");
    return partial();
  }

  private static Runner firstOf(int count) {
    return (simulator, runs, results) -> {
      for (Run run : runs.subList(0, count)) {
        Runner.Attempt attempt = results.start(run);
        attempt.finish(simulator.simulate(run, attempt.samples()));
      }
    };
  }
}
