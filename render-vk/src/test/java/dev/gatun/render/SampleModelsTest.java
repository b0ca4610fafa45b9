package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.render.asset.Bounds;
import dev.gatun.render.asset.Model;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Color;
import dev.gatun.render.gltf.Gltf;
import dev.gatun.spatial.Transforms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.joml.Vector3f;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Draws public sample models, which are kept outside the project. */
class SampleModelsTest {
  private static final Path MODELS = Path.of("..", "..", "shared", "data", "gltf");
  private static final int SIZE = 128;

  @BeforeAll
  static void needsTheModels() {
    Assumptions.assumeTrue(
        Files.isDirectory(MODELS), "the sample models are not beside the project");
  }

  private static Picture shoot(String file, double x, double y, double z) {
    try (RenderFixture fixture = new RenderFixture(options -> options.size(SIZE, SIZE))) {
      Model model = Gltf.read(MODELS.resolve(file));
      fixture.world.instantiate(fixture.renderer.assets().prefab(model));
      Transforms.update(fixture.world);
      Bounds bounds = model.bounds();
      Vector3f center = bounds.center();
      fixture
          .renderer
          .view()
          .moveTo(x, y, z)
          .lookAt(0, 0, 0)
          .frame(center.x, center.y, center.z, bounds.radius());
      return fixture.shoot();
    }
  }

  /** Returns the share of the picture's pixels that are of a kind. */
  private static double share(Picture picture, IntPredicate kind) {
    return count(picture, kind) / (double) (SIZE * SIZE);
  }

  private static IntPredicate colored(Predicate<Color> kind) {
    return rgb -> kind.test(Color.srgb(rgb));
  }

  @Test
  void theBoxIsTheSameInAllThreePackagings() {
    Picture binary = shoot("box-textured/binary/BoxTextured.glb", 1, 1, 2);
    assertThat(share(binary, colored(c -> c.blue() > 2 * c.red()))).as("sky").isGreaterThan(0.03);
    assertThat(share(binary, colored(c -> c.green() > 2 * c.blue())))
        .as("hills")
        .isGreaterThan(0.03);
    assertSame(shoot("box-textured/embedded/BoxTextured.gltf", 1, 1, 2), binary);
    // This file's sampler asks for mirrored repeats, so its logo is flipped on some faces.
    Picture separate = shoot("box-textured/separate/BoxTextured.gltf", 1, 1, 2);
    IntPredicate sky = colored(c -> c.blue() > 2 * c.red());
    assertThat(share(separate, sky)).isCloseTo(share(binary, sky), within(0.01));
  }

  @Test
  void primitiveModesArePointsLinesOrOneFilledSquare() {
    for (int mode = 0; mode < 16; mode++) {
      Picture picture =
          shoot("primitive-modes/Mesh_PrimitiveMode_%02d.gltf".formatted(mode), 0, 0, 1);
      boolean filled = (mode >= 4 && mode <= 6) || mode >= 11;
      assertThat(share(picture, rgb -> rgb != 0))
          .as("mode %s", mode)
          .isBetween(filled ? 0.48 : 0.01, filled ? 0.52 : 0.06);
    }
  }

  @Test
  void transformedTexturesShowNoYellow() {
    Picture picture = shoot("texture-transform/TextureTransformTest.gltf", 0, 0, 1);
    assertThat(share(picture, colored(c -> c.green() > 0.2 && c.red() < 0.1 && c.blue() < 0.1)))
        .isGreaterThan(0.01);
    for (int x = 0; x < SIZE; x++) {
      Color top = Color.srgb(picture.rgb(x, 44));
      assertThat(Math.min(top.red(), top.green()) - top.blue())
          .as("yellow at %s", x)
          .isLessThan(0.2f);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "uri-spaces/CubeImageUriSpaces.gltf, 0.3",
    "uri-spaces/CubeImageUriMultipleSpaces.gltf, 0.3",
    "fox/Fox.glb, 0.05",
    "alien/alien.glb, 0.05",
    "flight-helmet/FlightHelmet.gltf, 0.05"
  })
  void showsInColour(String file, double leastShare) {
    Picture picture = shoot(file, 2, 1, 2);
    assertThat(
            share(
                picture,
                colored(c -> Math.abs(c.red() - c.blue()) + Math.abs(c.red() - c.green()) > 0.01)))
        .isGreaterThan(leastShare);
  }
}
