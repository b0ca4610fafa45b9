package dev.gatun.experiment;

import static dev.gatun.experiment.Checks.assertRefused;
import static dev.gatun.experiment.Checks.column;
import static dev.gatun.experiment.Checks.select;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.Length;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecorderTest {
  @TempDir private Path folder;
  private final World world = World.builder().seed(9).build();
  private final Schedule schedule = Schedule.builder(world).threads(1).add(WalkSystems.ALL).build();

  @Component
  @SuppressWarnings("ArrayRecordComponent") // Packs are never compared.
  record Pack(@Capacity(8) String label, @Length(2) float[] load, Walk.Fault state, boolean open) {}

  @Component
  record Tired() {}

  RecorderTest() {
    world.setResource(Walk.DEFAULTS);
  }

  @AfterEach
  void close() {
    schedule.close();
    world.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"run.csv", "run.PARQUET"})
  void recordsFromStepZeroAtAnInterval(String name) throws Exception {
    world.spawnMany(3, List.of(Walk.Walker.class));
    Path file = folder.resolve("new folder").resolve(name);
    Measures measures = Measures.of(new Walk()).sum("moves", Walk.Walker.class, "moves");
    record(Recorder.builder(world, measures).parameters(Walk.DEFAULTS).run(4).every(3), file, 7);

    assertThat(select(file, "select run::int, seed, note, step, count, moves from FILE"))
        .containsExactly(
            List.of(4, 9L, "plain", 0L, 3L, 0.0),
            List.of(4, 9L, "plain", 3L, 3L, 9.0),
            List.of(4, 9L, "plain", 6L, 3L, 18.0));
    assertThat(column(file, "select squares is null from FILE"))
        .containsExactly(true, false, false);
    Path entities = file.resolveSibling(name.replace(".", ".walkers."));
    assertThat(column(entities, "select avg(Walker_x) from FILE group by step order by step"))
        .isEqualTo(column(file, "select centre from FILE"));
  }

  @Test
  void parquetKeepsTheTypes() throws Exception {
    Path file = folder.resolve("run.parquet");
    record(Recorder.builder(world, Measures.of(new Walk())).parameters(Walk.DEFAULTS), file, 0);
    assertThat(column(file, "select column_name || ' ' || column_type from (describe from FILE)"))
        .containsExactly(
            "run INTEGER",
            "seed BIGINT",
            "walkers INTEGER",
            "salt BIGINT",
            "drift FLOAT",
            "stepSize DOUBLE",
            "lazy BOOLEAN",
            "note VARCHAR",
            "fault VARCHAR",
            "step BIGINT",
            "count BIGINT",
            "centre DOUBLE",
            "squares DOUBLE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run.csv", "run.parquet"})
  void numbersComeBackToTheBitInAnyLocale(String name) throws Exception {
    List<Double> numbers =
        new ArrayList<>(
            List.of(-0.0, 0.1 + 0.2, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, -1 / 0.0));
    new Random(1).longs(500).mapToDouble(Double::longBitsToDouble).forEach(numbers::add);
    Measures measures =
        new Measures()
            .real("real", _ -> numbers.get(step()))
            .integer("whole", _ -> Long.MIN_VALUE + step());
    Path file = folder.resolve(name);
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      record(Recorder.builder(world, measures), file, numbers.size() - 1);
    } finally {
      Locale.setDefault(before);
    }
    assertThat(column(file, "select real from FILE")).isEqualTo(numbers);
    assertThat(column(file, "select min(whole) from FILE")).containsExactly(Long.MIN_VALUE);
  }

  @Test
  void textStaysText() throws Exception {
    List<String> texts =
        asList("a,b", "say \"hi\"", "two\r\nlines", "007", "", null, "狼 🐺", "=1+1", " @x", "'q");
    Measures measures = new Measures().text("text", _ -> texts.get(step()));
    Path csv = folder.resolve("run.csv");
    Path parquet = folder.resolve("run.parquet");
    try (Recorder second = Recorder.builder(world, measures).open(parquet);
        Recorder first = Recorder.builder(world, measures).open(csv)) {
      for (int i = 1; i < texts.size(); i++) {
        schedule.tick(1);
        first.sample();
        second.sample();
      }
    }
    assertThat(column(parquet, "select text from FILE")).isEqualTo(texts);
    List<Object> read = column(csv, "select text from read_csv(FILE, allow_quoted_nulls = false)");
    assertThat(read.subList(0, 7)).isEqualTo(texts.subList(0, 7));
    assertThat(read.subList(7, 10)).containsExactly("'=1+1", "' @x", "''q");
  }

  @Test
  void aQueryHasAColumnForEachElementAndLeavesAbsentOnesEmpty() throws Exception {
    Pack pack = new Pack("tent", new float[] {1.5f, 2}, Walk.Fault.BUDGET, true);
    long first = world.spawn(new Walk.Walker(1, 2), pack);
    long second = world.spawn(new Walk.Walker(3, 4), Tired.class);
    QuerySpec spec =
        QuerySpec.builder().read(Walk.Walker.class).optionalRead(Pack.class, Tired.class).build();
    record(
        Recorder.builder(world, new Measures().query("all", spec)),
        folder.resolve("run.parquet"),
        0);
    String query =
        "select entity, Walker_moves, Pack_label, Pack_load_1, Pack_state, Pack_open, Tired from FILE";
    assertThat(select(folder.resolve("run.all.parquet"), query))
        .containsExactlyInAnyOrder(
            asList(first, 2L, "tent", 2f, "BUDGET", true, false),
            asList(second, 4L, null, null, null, null, true));
  }

  @Test
  void joinsARunningWorldChangesNothingAndShowsRowsOnceFlushed() throws IOException {
    world.spawnMany(3, List.of(Walk.Walker.class));
    schedule.tick(1);
    long hash = world.stateHash();
    Path file = folder.resolve("run.csv");
    Measures measures = new Measures().count("n", Walk.Walker.class).query("all", Pack.class);
    Recorder recorder = Recorder.builder(world, measures).open(file);
    recorder.sample();
    recorder.flush();
    assertThat(Files.readString(file)).isEqualTo("run,seed,step,n\n0,9,1,3\n");
    assertThat(world.stateHash()).isEqualTo(hash);
    recorder.close();
    recorder.close();
    assertRefused(ExperimentError.BAD_SETTING, recorder::sample, "is closed");
  }

  @Test
  void replacesAFileOnlyWhenAsked() throws IOException {
    Path file = folder.resolve("run.csv");
    Path earlier = Files.writeString(folder.resolve("run.walkers.csv"), "mine");
    Recorder.Builder builder = Recorder.builder(world, Measures.of(new Walk()));
    assertRefused(ExperimentError.FILE_EXISTS, () -> builder.open(file), "run.walkers.csv");
    assertThat(file).doesNotExist();
    assertThat(earlier).hasContent("mine");
    record(builder.overwrite(true), file, 0);
    assertThat(earlier).hasContent("run,seed,step,entity,Walker_x,Walker_moves");
  }

  @Test
  void refusesWhatCannotBeAColumn() {
    record Odd(List<String> words) {}
    ExperimentError code = ExperimentError.BAD_COLUMN;
    assertRefused(code, () -> new Measures().count("a b"), "letters, digits");
    assertRefused(code, () -> new Measures().count("n").count("N"), "\"N\"");
    assertRefused(code, () -> new Measures().resource(Odd.class), "Odd.words is a List");
    assertRefused(code, () -> new Measures().mean("m", Walk.Walker.class, "move"), "\"moves\"");
    QuerySpec writing = QuerySpec.builder().write(Pack.class).build();
    assertRefused(code, () -> new Measures().query("q", writing), "writes");
    Recorder.Builder clashing = Recorder.builder(world, new Measures().count("Seed"));
    assertRefused(code, () -> clashing.open(folder.resolve("run.csv")), "Two columns", "Seed");
    assertRefused(
        ExperimentError.BAD_SETTING,
        () -> Recorder.builder(world, new Measures()).open(folder.resolve("run.txt")),
        ".csv or .parquet");
    assertThat(folder).isEmptyDirectory();
  }

  private int step() {
    return (int) world.findResource(Time.class).orElse(Time.ZERO).tick();
  }

  private void record(Recorder.Builder builder, Path file, int steps) {
    try (Recorder recorder = builder.open(file)) {
      for (int i = 0; i < steps; i++) {
        schedule.tick(1);
        recorder.sample();
      }
    }
  }
}
