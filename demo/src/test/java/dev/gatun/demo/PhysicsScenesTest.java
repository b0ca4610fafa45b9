package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatun.demo.scene.Scene;
import dev.gatun.render.asset.Picture;
import dev.gatun.system.SimdMode;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the scenes whose entities interact have in common. Their packages test their physics. */
class PhysicsScenesTest {
  @TempDir private Path folder;

  /** The cloth needs the most ticks, to reach the ball. */
  @ParameterizedTest
  @CsvSource({"melt, 700, 12", "fluid, 500, 8", "cloth, 256, 40"})
  void theStateIsTheSameOnAnyThreadsAndOnEitherPath(String name, int entities, int ticks) {
    long expected = hash(name, entities, ticks, 1, SimdMode.OFF);
    assertThat(hash(name, entities, ticks - 1, 1, SimdMode.OFF)).isNotEqualTo(expected);
    assertThat(hash(name, entities, ticks, 5, SimdMode.OFF)).isEqualTo(expected);
    assertThat(hash(name, entities, ticks, 2, SimdMode.FORCE)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "melt, interact",
    "fluid, weigh",
    "fluid, push",
    "cloth, pull",
    "cloth, straighten",
    "cloth, span",
    "boids, flock",
    "boids, flee"
  })
  void everyRowOfASystemThatInteractsRunsOnLanes(String name, String system) {
    try (Simulation simulation = Simulation.of(scene(name), 256, 1, SimdMode.FORCE)) {
      assertThat(simulation.schedule().explain().lines())
          .filteredOn(line -> line.contains("." + system + ": each"))
          .singleElement()
          .asString()
          .contains("vectorized")
          .doesNotContain("scalar");
    }
  }

  @ParameterizedTest
  @CsvSource({"melt, 0", "fluid, 0", "cloth, 16"})
  void drawsItsMatterWithoutChangingTheState(String name, int strongChannel) {
    String run = name + " --entities 500 --frames 1 --size 320x180";
    Path file = folder.resolve("scene.png");
    JsonNode drawn = Demo.report(folder, run, "--headless --validate --out", file).get("stateHash");
    assertThat(Demo.report(folder, run, "--no-render").get("stateHash")).isEqualTo(drawn);

    // Atoms and water are blue and the cloth is red, on grounds that are nearly grey.
    Picture picture = Picture.read(file);
    long coloured =
        IntStream.range(0, 320 * 180)
            .map(i -> picture.rgb(i % 320, i / 320))
            .filter(
                rgb -> (rgb >> strongChannel & 0xFF) - (rgb >> (16 - strongChannel) & 0xFF) > 60)
            .count();
    assertThat(coloured / (320 * 180.0)).isBetween(0.03, 0.5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"melt", "fluid", "cloth"})
  void aSingleEntityIsEnough(String name) {
    JsonNode report = Demo.report(folder, name, "--entities 1 --frames 20 --no-render");
    assertThat(report.toString()).doesNotContain("NaN", "Infinity");
  }

  private static long hash(String name, int entities, int ticks, int threads, SimdMode simd) {
    try (Simulation simulation = Simulation.of(scene(name), entities, threads, simd)) {
      simulation.run(ticks);
      return simulation.world().stateHash();
    }
  }

  private static Scene scene(String name) {
    return Scenes.all().stream().filter(s -> Scenes.nameOf(s).equals(name)).findAny().orElseThrow();
  }
}
