package dev.gatun.demo.galaxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatun.demo.Demo;
import dev.gatun.render.asset.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GalaxyTest {
  private static final String CROWD = "galaxy --no-render --entities 50003 --frames 6";

  @TempDir Path folder;

  @Test
  void theStateIsTheSameOnAnyThreadsAndOnEitherPath() {
    String expected = hash(CROWD, "--threads 1 --simd off");
    assertThat(hash(CROWD, "--threads 2 --simd off")).isEqualTo(expected);
    assertThat(hash(CROWD, "--threads 8 --simd auto")).isEqualTo(expected);
    JsonNode forced = Demo.report(folder, CROWD, "--threads 2 --simd force");
    assertThat(forced.get("stateHash").asText()).isEqualTo(expected);
    assertThat(forced.get("vectorizedSystems").toString()).contains("pullStars", "moveStars");
    assertThat(hash(CROWD, "--seed 2")).isNotEqualTo(expected);
    assertThat(hash(CROWD, "--frames 5")).isNotEqualTo(expected);
  }

  @Test
  void bothTransfersDrawTheSamePixelsAndOnlyOneCopies() {
    String run = "--entities 20000 --frames 3 --size 320x180";
    Path imported = folder.resolve("import.png");
    Path copied = folder.resolve("copy.png");
    JsonNode inPlace =
        Demo.report(folder, run, "--headless --validate --transfer import --out", imported);
    JsonNode copies =
        Demo.report(folder, run, "--headless --validate --transfer copy --out", copied);

    assertThat(inPlace.get("transfer").asText()).isEqualTo("import");
    assertThat(inPlace.get("bytesCopiedPerFrame").asLong()).isZero();
    assertThat(inPlace.get("validationMessages").asInt()).isZero();
    assertThat(copies.get("bytesCopiedPerFrame").asLong()).isGreaterThanOrEqualTo(20_000 * 12);
    assertThat(imported).hasSameBinaryContentAs(copied);
    assertThat(share(Picture.read(imported), rgb -> blue(rgb) > 80)).isGreaterThan(0.02);
    assertThat(inPlace.get("stateHash").asText()).isEqualTo(hash(run, "--no-render"));
  }

  @Test
  void withNoDisplayAndNoOptionsItLeavesAPictureAndNoWarnings() throws Exception {
    ProcessBuilder command = Demo.process(List.of()).directory(folder.toFile());
    command
        .environment()
        .keySet()
        .removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"));
    assertThat(outputOf(command).lines().filter(line -> !line.contains("incubator")))
        .satisfiesExactly(
            summary -> assertThat(summary).startsWith("galaxy: "),
            written -> assertThat(written).startsWith("Wrote ").endsWith("galaxy.png"));

    Picture picture = Picture.read(folder.resolve("galaxy.png"));
    assertThat(share(picture, rgb -> blue(rgb) < 40)).as("night").isBetween(0.4, 0.9);
    assertThat(share(picture, rgb -> blue(rgb) > red(rgb) + 25)).as("tails").isGreaterThan(0.05);
    assertThat(share(picture, rgb -> red(rgb) > 240)).as("cores").isBetween(0.0005, 0.03);
  }

  @Test
  void aNumberInTheNameSavesEveryFrame() {
    Demo.report(
        folder,
        "--headless --entities 100 --frames 2 --size 64x36 --out",
        folder.resolve("5%s/%03d.png"));
    assertThat(folder.resolve("5%s").toFile().list())
        .containsExactlyInAnyOrder("001.png", "002.png");
  }

  @Test
  void statsAreDrawnOverThePicture() {
    String run = "--headless --entities 2000 --frames 2 --size 960x200 --out";
    Demo.report(folder, run, folder.resolve("plain.png"));
    Demo.report(folder, run, folder.resolve("stats.png"), "--stats");
    Picture plain = Picture.read(folder.resolve("plain.png"));
    Picture stats = Picture.read(folder.resolve("stats.png"));
    assertThat(share(stats, rgb -> blue(rgb) > 150))
        .as("text")
        .isGreaterThan(share(plain, rgb -> blue(rgb) > 150) + 0.002);
  }

  @Test
  void tenMillionStarsFitBesideASmallHeap() throws Exception {
    assertThat(outputOf(Demo.process(List.of("-Xmx64m"), "--entities 10M --frames 2 --no-render")))
        .contains("10,000,000 entities, 2 frames");
  }

  private static String outputOf(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private String hash(Object... words) {
    return Demo.report(folder, words).get("stateHash").asText();
  }

  private static double share(Picture picture, IntPredicate test) {
    int pixels = picture.width() * picture.height();
    return (double)
            IntStream.range(0, pixels)
                .filter(i -> test.test(picture.rgb(i % picture.width(), i / picture.width())))
                .count()
        / pixels;
  }

  private static int red(int rgb) {
    return (rgb >> 16) & 0xFF;
  }

  private static int blue(int rgb) {
    return rgb & 0xFF;
  }
}
