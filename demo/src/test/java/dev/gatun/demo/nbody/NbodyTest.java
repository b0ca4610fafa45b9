package dev.gatun.demo.nbody;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatun.demo.Demo;
import dev.gatun.render.asset.Picture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NbodyTest {
  private static final Path JOVIAN = Path.of("bodies/jovian.csv");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"force", "off"})
  void theOuterPlanetsHaveThePublishedEnergies(String simd) {
    JsonNode report =
        Demo.report(folder, "nbody --no-render --frames 1000 --simd", simd, "--input", JOVIAN);
    assertThat(report.get("energyStart").asDouble()).isCloseTo(-0.169075164, within(5e-10));
    assertThat(report.get("energyEnd").asDouble()).isCloseTo(-0.169087605, within(5e-10));
  }

  @Test
  void aUniverseFileRunsWithItsUsualSettings() {
    JsonNode report =
        Demo.report(
            folder, "nbody --no-render --frames 10 --input", Demo.sharedFile("bodies/galaxy1.txt"));
    assertThat(report.get("energyStart").asDouble()).isCloseTo(-2.321301559e33, within(5e23));
    assertThat(report.get("energyEnd").asDouble()).isCloseTo(-2.317689149e33, within(5e23));
  }

  @Test
  void theStateIsTheSameOnAnyThreadsAndOnEitherPath() throws IOException {
    Random random = new Random(7);
    StringBuilder cloud = new StringBuilder("x,y,z,vx,vy,vz,mass\n");
    for (int i = 0; i < 2_003; i++) {
      random.doubles(7).forEach(value -> cloud.append(value).append(','));
      cloud.append('\n');
    }
    Path input = Files.writeString(folder.resolve("cloud.csv"), cloud);
    List<JsonNode> reports =
        List.of("1 --simd off", "8 --simd off", "1 --simd force", "2 --simd force", "8 --simd auto")
            .stream()
            .map(way ->
                Demo.report(
                    folder, "nbody --no-render --frames 4 --input", input, "--threads", way))
            .toList();
    assertThat(reports)
        .extracting(r -> r.get("stateHash"))
        .containsOnly(reports.getFirst().get("stateHash"));
    assertThat(reports.get(0).get("vectorizedSystems")).isEmpty();
    assertThat(reports.get(2).get("vectorizedSystems").toString()).contains("attract");
  }

  @Test
  void bodiesShowWhereTheyAreAndInTheirColoursAtAnyScale() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("pair.txt"), "2\n1e12\n-8e11 0 0 0 1 255 0 0\n0 8e11 0 0 1 0 0 255\n");
    Path out = folder.resolve("pair.png");
    Demo.report(folder, "nbody --headless --validate --size 400x400 --input", input, "--out", out);
    Picture picture = Picture.read(out);
    // The radius of 1e12 is 181 pixels in perspective.
    assertThat(picture.rgb(55, 200) >> 16).isGreaterThan(200);
    assertThat(picture.rgb(55, 200) & 0xFF).isLessThan(180);
    assertThat(picture.rgb(200, 55) & 0xFF).isGreaterThan(200);
    assertThat(picture.rgb(200, 200) >> 16).isLessThan(10);
  }

  @ParameterizedTest
  @CsvSource({"'--seed 1', true", "'--trails 10', false", "'--trails 0', false"})
  void aTrailShowsWhereABodyHasBeen(String option, boolean reachesTheMiddle) throws IOException {
    Path input =
        Files.writeString(folder.resolve("comet.txt"), "1\n1e12\n-8e11 0 1.6e11 0 1 255 0 0\n");
    Path out = folder.resolve("comet.png");
    Demo.report(folder, "nbody --headless --size 100x100 --input", input, "--out", out, option);
    assertThat(Picture.read(out).rgb(50, 50) >> 16 > 100).isEqualTo(reachesTheMiddle);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--dt 0 | --dt is 0",
        "--gravity NaN | --gravity is NaN",
        "--softening -1 | --softening is -1.0",
        "--trails -1 | --trails is -1",
        "--entities 6 | has only 5 bodies"
      })
  void refusesSettingsThatMakeNoSense(String option, String message) {
    Demo.Result result = Demo.run("nbody --no-render --input", JOVIAN, option);
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(2);
  }

  @Test
  void twoBodiesInOnePlaceNeedSoftening() throws IOException {
    Path input =
        Files.writeString(folder.resolve("twins.csv"), "x,y,vx,vy,m\n0,1,0,0,2\n-0,1,0,0,3\n");
    assertThat(Demo.run("nbody --no-render --input", input).err())
        .contains("line 3: this body is in the same place as that of line 2");
    JsonNode report = Demo.report(folder, "nbody --no-render --softening 0.5 --input", input);
    assertThat(report.get("energyEnd").asDouble()).isEqualTo(-2 * 3 / 0.5);
  }
}
