package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatun.render.asset.Picture;
import java.nio.file.Path;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelScenesTest {
  private static final String WOLVES = "wolves --set side=20 --set sheep=60 --set wolves=12";
  private static final String SCHELLING = "schelling --set side=20 --entities 300";
  private static final String SLIME = "slime --set side=48 --entities 1500";

  /** The board takes the middle 200 pixels each way, and the legend the left margin. */
  private static final int BOARD = 200;

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {WOLVES, SCHELLING, SLIME})
  void aSaveGoesOnToTheSameStateOnAnyThreadsAndLanes(String scene) {
    Path save = folder.resolve("half.gatun");
    String name = scene.substring(0, scene.indexOf(' '));
    String whole = hashOf(scene, "--frames 8 --threads 1 --simd off");
    assertThat(hashOf(scene, "--frames 3 --threads 2 --simd force --save", save))
        .isNotEqualTo(whole);
    for (String how : new String[] {"--threads 1 --simd force", "--threads 2 --simd off"}) {
      assertThat(hashOf(name, "--frames 5", how, "--load", save)).as(how).isEqualTo(whole);
    }
  }

  @Test
  void sheepAndWolvesStandOnTheGrass() {
    Picture picture = draw(WOLVES, 3);
    assertThat(share(picture, rgb -> rgb == 0x5FA84A)).as("grown grass").isBetween(0.2, 0.7);
    assertThat(share(picture, rgb -> blue(rgb) > 180)).as("sheep").isBetween(0.02, 0.3);
    assertThat(share(picture, rgb -> red(rgb) < 60)).as("wolves").isBetween(0.005, 0.1);
  }

  @Test
  void eachOfSchellingsGroupsCoversItsCells() {
    Picture picture = draw(SCHELLING, 3);
    assertThat(share(picture, rgb -> red(rgb) > 180)).isEqualTo(150 / 400.0);
    assertThat(share(picture, rgb -> blue(rgb) > 180)).isEqualTo(150 / 400.0);
  }

  @Test
  void theSlimeHasBrightVeinsOnADarkGround() {
    Picture picture = draw(SLIME, 60);
    assertThat(share(picture, rgb -> red(rgb) > 180)).isBetween(0.02, 0.4);
    assertThat(share(picture, rgb -> red(rgb) < 60)).isBetween(0.1, 0.9);
  }

  /** Draws the step after a load, which must frame the saved board and change no state. */
  private Picture draw(String scene, int frames) {
    Path save = folder.resolve("run.gatun");
    Path file = folder.resolve("run.png");
    String name = scene.substring(0, scene.indexOf(' '));
    hashOf(scene, "--frames", frames, "--save", save);
    JsonNode report =
        Demo.report(
            folder,
            name,
            "--frames 1 --headless --validate --msaa 1 --size 500x210 --load",
            save,
            "--out",
            file);
    assertThat(report.get("stateHash").asText()).isEqualTo(hashOf(scene, "--frames", frames + 1));
    return Picture.read(file);
  }

  private String hashOf(Object... words) {
    Object[] unseen = Stream.concat(Stream.of(words), Stream.of("--no-render")).toArray();
    return Demo.report(folder, unseen).get("stateHash").asText();
  }

  private static double share(Picture picture, IntPredicate rgb) {
    int left = (picture.width() - BOARD) / 2;
    int top = (picture.height() - BOARD) / 2;
    long count =
        IntStream.range(0, BOARD * BOARD)
            .map(i -> picture.rgb(left + i % BOARD, top + i / BOARD))
            .filter(rgb)
            .count();
    return count / (double) (BOARD * BOARD);
  }

  private static int red(int rgb) {
    return rgb >> 16;
  }

  private static int blue(int rgb) {
    return rgb & 0xFF;
  }
}
