package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatun.render.asset.Picture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeshScenesTest {
  @TempDir Path folder;
  private JsonNode report;

  private Picture shoot(Object... words) {
    Path file = folder.resolve("shot.png");
    Stream<Object> options = Stream.of("--headless --validate --size 96x64 --out", file);
    report = Demo.report(folder, Stream.concat(Arrays.stream(words), options).toArray());
    return Picture.read(file);
  }

  private static long redPixels(Picture picture) {
    return IntStream.range(0, 96 * 64)
        .map(i -> picture.rgb(i % 96, i / 96))
        .filter(rgb -> rgb >> 16 > 2 * (rgb & 0xFF))
        .count();
  }

  private static boolean same(Picture a, Picture b) {
    return a.pixels().mismatch(b.pixels()) < 0;
  }

  @Test
  void cubesTurnAndLookTheSameOnBothTransfers() {
    Picture imported = shoot("cubes --entities 64 --frames 9 --transfer import");
    assertThat(redPixels(imported)).isGreaterThan(20);
    assertThat(same(imported, shoot("cubes --entities 64 --frames 9 --transfer copy"))).isTrue();
    assertThat(report.get("bytesCopiedPerFrame").asLong()).as("only rotations").isEqualTo(64 * 16);
    assertThat(same(imported, shoot("cubes --entities 64 --frames 1"))).isFalse();
  }

  @Test
  void viewFramesAModelWhereverItIsAndMovesItsCopies() {
    Path model = Path.of("src/test/resources/triangle.gltf");
    assertThat(redPixels(shoot("view --frames 5 --transfer copy --input", model)))
        .isBetween(700L, 1100L);
    assertThat(report.get("bytesCopiedPerFrame").asLong()).isZero();
    Picture early = shoot("view --entities 9 --frames 1 --input", model);
    assertThat(redPixels(early)).isGreaterThan(50);
    assertThat(same(early, shoot("view --entities 9 --frames 9 --input", model))).isFalse();
  }

  @Test
  void viewRefusesWhatItCannotShow() throws IOException {
    Path empty =
        Files.writeString(folder.resolve("empty.gltf"), "{\"asset\": {\"version\": \"2.0\"}}");
    assertThat(Demo.run("view --headless --input", empty))
        .matches(result -> result.status() == 2 && result.err().contains("nothing to show"));
    assertThat(Demo.run("view --headless --input", folder.resolve("none.glb")))
        .matches(result -> result.status() == 2 && result.err().contains("no readable file"));
  }
}
