package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavingTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"galaxy", "boids"})
  void aNewProcessGoesOnFromASave(String scene) throws Exception {
    Path save = folder.resolve("half.gatun");
    Path report = folder.resolve("resumed.json");
    String whole = hashOf(scene, "--entities 1000 --seed 5 --frames 100");
    assertThat(hashOf(scene, "--entities 1000 --seed 5 --frames 50 --save", save))
        .isNotEqualTo(whole);
    Process process =
        Demo.process(List.of(), scene, "--no-render --frames 50 --load", save, "--report", report)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(new ObjectMapper().readTree(report.toFile()).get("stateHash").asText())
        .isEqualTo(whole);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cubes", "rts", "nbody"})
  void aSceneMaySaveOverWhatItLoaded(String name) throws IOException {
    Path bodies =
        Files.writeString(folder.resolve("bodies.csv"), "x,y,vx,vy,mass\n0,0,0,0,1\n1,0,0,1,0.1\n");
    Path save = folder.resolve("run.gatun");
    String scene = name.equals("nbody") ? "nbody --input " + bodies : name + " --entities 20";
    hashOf(scene, "--frames 3 --save", save);
    hashOf(scene, "--frames 3 --load", save, "--save", save);
    assertThat(hashOf(scene, "--frames 3 --load", save)).isEqualTo(hashOf(scene, "--frames 9"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"melt", "fluid", "cloth", "arena"})
  void aSaveBringsItsOwnSizeOfScene(String scene) {
    Path save = folder.resolve("run.gatun");
    hashOf(scene, "--entities 300 --frames 5 --save", save);
    assertThat(hashOf(scene, "--entities 100 --frames 5 --load", save))
        .isEqualTo(hashOf(scene, "--entities 300 --frames 10"));
  }

  @Test
  void aSaveThatDoesNotSuitIsBadInput() throws IOException {
    Path save = folder.resolve("run.gatun");
    hashOf("galaxy --entities 10 --frames 1 --save", save);
    assertBadInput(Demo.run("boids --no-render --load", save), "is a save of galaxy");
    assertBadInput(Demo.run("galaxy --no-render --load", save, "--report", save), "would replace");
    assertBadInput(Demo.run("galaxy --no-render --load", folder.resolve("none")), "no such file");
    Files.write(save, Arrays.copyOf(Files.readAllBytes(save), 100));
    assertBadInput(Demo.run("galaxy --no-render --load", save), "is damaged");
    assertBadInput(inspect(save.toString()), "is damaged");
    assertBadInput(inspect(), "Usage");
  }

  @Test
  void aLoadThatLosesSomethingNeedsConsent() throws IOException {
    Path save = folder.resolve("run.gatun");
    String text = "local world = ... world:spawn(world:struct('Purse', 'int gold%s;'))";
    Path script = Files.writeString(folder.resolve("game.lua"), text.formatted(", gems"));
    hashOf("script --frames 1 --input", script, "--save", save);
    Files.writeString(script, text.formatted(""));

    Demo.Result refused = Demo.run("script --no-render --frames 1 --input", script, "--load", save);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("Purse no longer has gems", "--accept-losses");
    assertThat(hashOf("script --frames 1 --accept-losses --input", script, "--load", save))
        .isEqualTo(hashOf("script --frames 2 --input", script));
  }

  @Test
  void inspectPrintsTheSchemaTheTablesAndTheCounts() {
    Path save = folder.resolve("run.gatun");
    hashOf("galaxy --entities 1234 --frames 1 --save", save);
    Demo.Result result = inspect(save.toString());
    assertThat(result.status()).isZero();
    assertThat(result.out())
        .contains(
            "1,234 entities",
            "dev.gatun.spatial.Position (split)",
            "float x",
            "1,234  Color, Position",
            "galaxy.Cores");
  }

  private String hashOf(Object... words) {
    return Demo.report(folder, Stream.concat(Stream.of(words), Stream.of("--no-render")).toArray())
        .get("stateHash")
        .asText();
  }

  private static Demo.Result inspect(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Inspect.run(args, new PrintWriter(out), new PrintWriter(err));
    return new Demo.Result(status, out.toString(), err.toString());
  }

  private static void assertBadInput(Demo.Result result, String message) {
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message).hasLineCount(1);
  }
}
