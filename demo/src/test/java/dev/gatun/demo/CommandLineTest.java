package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          galxy                               | there is no scene "galxy". The scenes are galaxy, nbody
          galaxy 100                          | "100" follows no option
          --entites 5                         | Did you mean --entities
          --entities                          | Missing required parameter for option '--entities'
          --entities 0                        | '0' is not a whole number from 1
          --entities -5                       | '-5' is not a whole number from 1
          --entities 1.000                    | '1.000' is not a whole number
          --entities 3000M                    | '3000M' is not a whole number from 1 to 2147483647
          --threads 0                         | '0' is not a whole number from 1 to 1024
          --frames many                       | 'many' is not a whole number from 0
          --size 800                          | '800' is not a size such as 1280x720
          --size 99999x10                     | '99999' is not a whole number from 1 to 16384
          --transfer zero                     | 'zero'
          --no-render --out a.png             | --no-render draws no picture
          --headless --out a.jpg              | end the name in .png
          --no-render --report .              | is a folder
          --no-render --report pom.xml/r.json | cannot be created
          --no-render --trace .               | is a folder
          --trace a.json --report ./a.json    | would replace
          --out a.png --report ./a.png        | would replace
          nbody                               | Missing required option: '--input=FILE'
          nbody --input galaxy --no-render    | galaxy: there is no such file
          """)
  void badUsageGivesOneLineAndStatusTwo(String arguments, String message) {
    Demo.Result result = Demo.run(arguments);
    assertThat(result.err()).startsWith("gatun: ").contains(message).hasLineCount(1);
    assertThat(result.status()).isEqualTo(2);
  }

  @Test
  void aFailureGivesOneLineAndStatusOne() {
    Demo.Result result = Demo.run("--headless --device no-such-gpu --out", folder.resolve("a.png"));
    assertThat(result.err()).contains("no-such-gpu").hasLineCount(1);
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void aTraceHasASpanForEachTick() throws IOException {
    Path file = folder.resolve("trace.json");
    assertThat(Demo.run("--no-render --entities 100 --frames 3 --trace", file).status()).isZero();
    JsonNode trace = new ObjectMapper().readTree(file.toFile());
    assertThat(trace.findValuesAsText("cat"))
        .contains("system")
        .filteredOn("tick"::equals)
        .hasSize(3);
  }

  @Test
  void helpListsTheScenesAndTheOptionsOfOne() {
    assertThat(Demo.run("--help").out())
        .contains("--entities", "frames/%04d.png")
        .contains(Scenes.all().stream().map(Scenes::summaryOf).toList());
    Demo.Result nbody = Demo.run("nbody -h");
    assertThat(nbody.out()).contains("--softening", "--entities");
    assertThat(nbody.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1500", "1,500", "1_500", "1.5k", "1.5e3", "0.0015M"})
  void countsAreReadAsPeopleTypeThem(String count) {
    JsonNode report = Demo.report(folder, "--no-render --frames 0 Galaxy --entities", count);
    assertThat(report.get("entities").asInt()).isEqualTo(1500);
  }

  @Test
  void theReportHoldsWhatWasMeasured() {
    JsonNode report =
        Demo.report(
            folder.resolve("new"), "--no-render --entities 5000 --frames 7 --threads 3 --simd off");
    assertThat(report.fieldNames())
        .toIterable()
        .containsExactly(
            "scene",
            "entities",
            "frames",
            "threads",
            "vectorizedSystems",
            "scalarSystems",
            "tickMillisMedian",
            "tickMillisMax",
            "allocatedBytesPerTick",
            "offHeapBytes",
            "stateHash");
    assertThat(report.get("scene").asText()).isEqualTo("galaxy");
    assertThat(report.get("frames").asInt()).isEqualTo(7);
    assertThat(report.get("threads").asInt()).isEqualTo(3);
    assertThat(report.get("vectorizedSystems")).isEmpty();
    assertThat(report.get("tickMillisMedian").asDouble())
        .isPositive()
        .isLessThanOrEqualTo(report.get("tickMillisMax").asDouble());
    assertThat(report.get("offHeapBytes").asLong()).isGreaterThan(5000 * 44);
  }

  @Test
  void aReportNeverReplacesTheInput() throws IOException {
    String bodies = "x,y,vx,vy,mass\n0,0,0,0,1\n";
    Path input = Files.writeString(folder.resolve("bodies.csv"), bodies);
    Path link = Files.createSymbolicLink(folder.resolve("link.json"), input);
    assertThat(Demo.run("nbody --no-render --input", input, "--report", link).status())
        .isEqualTo(2);
    assertThat(input).hasContent(bodies);
  }
}
