package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatun.component.Component;
import dev.gatun.demo.cubes.CubesScene;
import dev.gatun.demo.run.Progress;
import dev.gatun.demo.scene.ModelScene;
import dev.gatun.demo.scene.Scene;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Command;

class SweepCommandTest {
  @TempDir private Path folder;

  record Bets(int players, double stake, boolean cheat) {
    Bets {
      if (stake < 0) {
        throw new IllegalArgumentException("stake must not be negative");
      }
    }
  }

  @Component
  record Winnings(double amount) {}

  static final class Casino implements Model<Bets> {
    @Each
    static void bet(WinningsMut winnings, Bets bets, EntityRandom random) {
      if (bets.cheat()) {
        throw new IllegalStateException("thrown out");
      }
      winnings.amount(winnings.amount() + bets.stake() * random.nextGaussian());
    }

    @Override
    public void populate(Bets bets, World world) {
      world.spawnMany(bets.players(), List.of(Winnings.class));
    }

    @Override
    public void addSystems(Bets bets, World world, ScheduleBuilder schedule) {
      schedule.add(CasinoSystems.ALL);
    }

    @Override
    public void measure(Measures measures) {
      measures.sum("won", Winnings.class, "amount");
    }
  }

  @Command(name = "casino", description = "Players bet.")
  static final class CasinoScene extends ModelScene<Bets> {
    CasinoScene() {
      super(new Casino(), new Bets(3, 1, false));
    }

    @Override
    protected Optional<String> entitiesParameter() {
      return Optional.of("players");
    }
  }

  @Test
  void aRowOfASweepCanBePlayedAlone() throws IOException {
    Demo.Result result =
        sweep(
            "--set stake = 1, 2.5 players=4 CASINO --runs 3 --steps 8 --every 4 --seed 7 --chart @r.svg");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).contains("casino: 6 runs of 8 steps", "0 failed", "r.csv", "r.svg");
    List<CSVRecord> rows = rows();
    assertThat(rows).hasSize(18);
    CSVRecord last = rows.getLast();
    assertThat(last.toList()).startsWith("5", "2").containsSequence("4", "2.5", "false", "8");

    for (String seed : List.of("--seed 7 --replicate 2", "--seed " + last.get("seed"))) {
      JsonNode report = play("casino --set stake=2.5 --entities 4 --frames 8 " + seed);
      assertThat(report.get("seed").asText()).isEqualTo(last.get("seed"));
      assertThat(report.at("/values/won").asText()).isEqualTo(last.get("won"));
    }
  }

  @Test
  void aSaveBringsItsParameters() throws IOException {
    play("casino --set stake=4 --set players=9 --replicate 1 --frames 3 --save @half");
    JsonNode resumed = play("casino --load @half --frames 3");
    JsonNode whole = play("casino --set stake=4 --set players=9 --replicate 1 --frames 6");
    for (String key : List.of("parameters", "seed", "values", "stateHash")) {
      assertThat(resumed.get(key)).isNotNull().isEqualTo(whole.get(key));
    }
    assertThat(demo("casino --load @half --set stake=1").err()).contains("its own parameters");
    assertThat(demo("casino --load @half --entities 2").err()).contains("its own parameters");
    assertThat(demo("cubes --entities 1 --frames 1 --save @other").status()).isZero();
    assertThat(demo("casino --load @other").err()).contains("is a save of cubes");
  }

  @Test
  void aFailedRunShowsInTheStatusAndCanBeRepeated() throws IOException {
    Demo.Result result = sweep("casino --set cheat=no,yes --steps 2");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("1 of 2 runs failed", "Run 1, step 1", "thrown out");
    assertThat(rows()).extracting(row -> row.get("status")).containsSequence("ok", "failed");
    Demo.Result again = demo(result.err().split("./gatun demo ", -1)[1].strip());
    assertThat(again.status()).isEqualTo(1);
    assertThat(again.err()).contains("thrown out");
  }

  @Test
  void aFinishedFileIsReplacedOnlyWhenAsked() throws IOException {
    Path file = Files.writeString(folder.resolve("r.csv"), "mine");
    Demo.Result refused = sweep("casino");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("r.csv exists", "--overwrite");
    assertThat(file).hasContent("mine");
    assertThat(sweep("casino --set stake=0..1 --samples 5 --steps 0 --overwrite").status())
        .isZero();
    assertThat(rows()).extracting(row -> row.get("stake")).hasSize(5).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          casino --set steak=1              | nearest match is "stake"
          casino --set stake=1,lots         | stake cannot be "lots"
          casino --set stake=1,-1           | stake must not be negative
          casino --set players=1..2m        | may have
          casino --set stake=1 2 -1         | stake must not be negative
          casino --set seed=1,2             | Use --seed
          casino --stake 1,2                | Did you mean --set stake=VALUE?
          casino --entities 100,200         | may be several counts
          casino --entities 1 --set players=2 | sets players too
          casino --runs 0                   | not a whole number from 1
          casino --step 5                   | Did you mean --steps
          casino --out @r.txt               | .csv or .parquet
          casino --chart @r.png             | .svg
          casino --spark local              | needs Spark
          kasino                            | nearest match is "casino"
          cubes                             | can be swept are casino
          --runs 2                          | name a scene
          """)
  void badUsageExitsWithTwoBeforeAnythingRuns(String words, String message) {
    Demo.Result result = sweep(words);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message).hasLineCount(1);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "--set steak=1, nearest match",
    "--set players=1..2, one value",
    "--replicate -1, from 0"
  })
  void aSceneRefusesBadParametersToo(String words, String message) {
    Demo.Result result = demo("casino " + words);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
  }

  @Test
  void theHelpListsTheParameters() {
    String defaults = "players=3 stake=1.0 cheat=false";
    assertThat(sweep("casino --help").out())
        .contains("--samples", defaults)
        .doesNotContain("cubes");
    assertThat(demo("casino --help").out()).contains("--replicate", defaults);
  }

  private interface Program {
    int run(String[] args, List<Scene> scenes, PrintWriter out, PrintWriter err);
  }

  private Demo.Result sweep(String words) {
    Progress none = Progress.inLines(new PrintWriter(Writer.nullWriter()));
    return run(
        "--out @r.csv " + words,
        (args, scenes, out, err) -> SweepCommand.run(args, scenes, out, err, none));
  }

  private Demo.Result demo(String words) {
    PrintWriter none = new PrintWriter(Writer.nullWriter());
    return run(
        words + " --no-render", (args, scenes, out, err) -> Main.run(args, scenes, out, err, none));
  }

  private JsonNode play(String words) throws IOException {
    Demo.Result result = demo(words + " --report @report.json");
    assertThat(result.status()).as(result.err()).isZero();
    return new ObjectMapper().readTree(folder.resolve("report.json").toFile());
  }

  /** A word that starts with an at sign is a file in the test's folder. */
  private Demo.Result run(String words, Program program) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args =
        Stream.of(words.split(" "))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
            .toArray(String[]::new);
    List<Scene> scenes = List.of(new CubesScene(), new CasinoScene());
    int status = program.run(args, scenes, new PrintWriter(out), new PrintWriter(err));
    return new Demo.Result(status, out.toString(), err.toString());
  }

  private List<CSVRecord> rows() throws IOException {
    CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
    try (CSVParser parser =
        CSVParser.parse(folder.resolve("r.csv"), StandardCharsets.UTF_8, format)) {
      return parser.getRecords();
    }
  }
}
