package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.render.asset.Model;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Shapes;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.gltf.Gltf;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.spatial.Transforms;
import java.nio.file.Path;
import org.joml.Matrix3x2f;
import org.joml.Quaternionf;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Draws small models that each hold one rule of glTF. Each is a square with sides of 2. */
class GltfPicturesTest {
  private static final int RED = 0xFF0000;
  private static final int BLUE = 0x0000FF;

  @AutoClose private static final RenderFixture FIXTURE = new RenderFixture();

  private static Picture shoot(String name, float scale) {
    Model model = Gltf.read(Path.of("src/test/resources/models", name + ".gltf"));
    return shootOnce(
        FIXTURE.world.instantiate(FIXTURE.renderer.assets().prefab(model), Scale.of(scale)));
  }

  private static Picture shootOnce(long entity) {
    Transforms.update(FIXTURE.world);
    Picture picture = FIXTURE.shoot();
    FIXTURE.world.despawn(entity);
    return picture;
  }

  @ParameterizedTest
  @CsvSource({"blend1, 0xFF0000", "morphcolor, 0x00FF00", "skin_mirror, 0xFF0000"})
  void showsOneColour(String name, int expected) {
    assertThat(count(shoot(name, 4), rgb -> rgb == expected)).isEqualTo(32 * 32);
  }

  @ParameterizedTest
  @CsvSource({"skin_mirror, rigid_mirror", "tan_nonormal, notan"})
  void looksLikeItsTwin(String name, String twin) {
    Picture expected = shoot(twin, 4);
    assertThat(at(expected, 0, 0)).isNotZero();
    assertSame(shoot(name, 4), expected);
  }

  @Test
  void aNearestFilterNeverMixesColours() {
    for (float scale : new float[] {1, 3, 7}) {
      assertThat(count(shoot("minnearest", scale), rgb -> rgb == RED || rgb == BLUE))
          .isEqualTo((long) (64 * scale * scale));
    }
  }

  /**
   * Stripes of four texels, at 5.3 texels a pixel. Level 2 is the nearest, and the last in which
   * they are still pure.
   */
  @ParameterizedTest
  @CsvSource({
    "false, NONE, 100, 100",
    "true, NONE, 60, 90",
    "false, NEAREST, 100, 100",
    "true, NEAREST, 0, 25",
    "false, LINEAR, 0, 0",
    "true, LINEAR, 0, 0"
  })
  void eachFilterMixesWhatItShould(boolean smooth, Texture.Mipmaps mipmaps, int least, int most) {
    assertThat(percentPure(smooth, mipmaps, 5.3f)).isBetween(least, most);
    assertThat(percentPure(smooth, mipmaps, 16.7f) > 0).isEqualTo(mipmaps == Texture.Mipmaps.NONE);
  }

  private static int percentPure(boolean smooth, Texture.Mipmaps mipmaps, float texelsAPixel) {
    byte[] stripes = new byte[4 * 64 * 64];
    for (int i = 0; i < 64 * 64; i++) {
      stripes[4 * i + (i / 4 % 2 == 0 ? 0 : 2)] = -1;
      stripes[4 * i + 3] = -1;
    }
    var texture =
        new Texture(
            new Picture(64, 64, stripes),
            0,
            new Matrix3x2f().scale(texelsAPixel),
            Texture.Wrap.REPEAT,
            Texture.Wrap.REPEAT,
            !smooth,
            smooth,
            mipmaps);
    Surface surface =
        Surface.builder().unlit(true).texture(Surface.Channel.BASE_COLOR, texture).build();
    Picture picture =
        shootOnce(
            FIXTURE.world.spawn(
                new Position(0, 0, 0),
                Rotation.of(new Quaternionf().rotateX((float) Math.PI / 2)),
                Scale.of(16),
                FIXTURE.renderer.assets().mesh(Shapes.plane(), surface)));
    assertThat(count(picture, rgb -> rgb == 0)).isZero();
    return (int) (100 * count(picture, rgb -> rgb == RED || rgb == BLUE) / (SIDE * SIDE));
  }
}
