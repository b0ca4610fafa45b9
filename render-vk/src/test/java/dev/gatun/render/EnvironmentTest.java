package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.PointLight;
import dev.gatun.render.library.LibrarySettings;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.stb.STBImageWrite;

class EnvironmentTest {
  static {
    LibrarySettings.avoidUnsafe();
  }

  @TempDir Path folder;

  private static Material surface(RenderFixture fixture, float metallic, float roughness) {
    return fixture
        .renderer
        .assets()
        .material(Surface.builder().metallic(metallic).roughness(roughness).build());
  }

  /** Writes a panorama with a colour for each direction. Rows of 8 pixels or more are encoded. */
  private Path panorama(int width, Function<Vector3f, Vector3f> light) {
    int height = width / 2;
    float[] pixels = new float[3 * width * height];
    for (int i = 0; i < width * height; i++) {
      var direction =
          new Vector3f(0, 1, 0)
              .rotateX((float) (-Math.PI * (Math.floorDiv(i, width) + 0.5) / height))
              .rotateY((float) (-2 * Math.PI * ((i % width + 0.5) / width - 0.5)));
      Vector3f color = light.apply(direction);
      for (int channel = 0; channel < 3; channel++) {
        pixels[3 * i + channel] = color.get(channel);
      }
    }
    Path file = folder.resolve("panorama.hdr");
    assertThat(STBImageWrite.stbi_write_hdr(file.toString(), width, height, 3, pixels)).isTrue();
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void whiteBallsVanishInUniformLight(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 5; column++) {
          fixture.world.spawn(
              new Position(3 * column - 6, 3 * row - 3, 0),
              Mesh.SPHERE,
              Scale.of(2.8f),
              surface(fixture, row / 2f, column / 4f));
        }
      }
      // At half of white, too much light shows as well as too little. A step of 1 is 1.2%.
      Environment even = Environment.uniform(Color.white()).intensity(0.5f);
      fixture.renderer.setEnvironment(even);
      assertThat(count(fixture.shoot(), rgb -> rgb != 0)).isGreaterThan(15 * 80);
      fixture.renderer.setEnvironment(even.asBackground());
      assertThat(count(fixture.shoot(), rgb -> rgb != 0xBBBBBB && rgb != 0xBCBCBC)).isZero();
    }
  }

  @Test
  void blendedSurfacesTakeTheEnvironmentAndClusteredLights() {
    try (RenderFixture fixture = new RenderFixture()) {
      var glass = Surface.builder().metallic(0).roughness(1).alpha(Surface.Alpha.BLEND);
      Material half = fixture.renderer.assets().material(glass.baseColor(1, 1, 0, 0.5f).build());
      long pane = fixture.world.spawn(new Position(0, 0, -4), Mesh.CUBE, Scale.of(8), half);
      fixture.world.spawnMany(200, List.of(new Position(2, 2, 1), new PointLight(0.005f, 0, 0, 3)));
      fixture.renderer.setEnvironment(Environment.uniform(Color.of(0, 0.5f, 0.5f)).asBackground());
      Picture picture = fixture.shoot();
      assertShows(picture, -6, 0, 0x00BCBC);
      assertShows(picture, -2, -2, 0x00BC8A);
      assertShows(picture, 2, 2, 0xB5BC8A);
      assertThat(fixture.renderer.pick(32, 32)).hasValue(pane);
      assertThat(fixture.renderer.pick(2, 2)).isEmpty();
    }
  }

  @Test
  void colouredMetalKeepsItsColourAndTheLightsOfAnUnlitWorldComeBack() {
    try (RenderFixture fixture = new RenderFixture()) {
      Material mirror = surface(fixture, 1, 0);
      fixture.world.spawn(
          new Position(0, 0, 0), Mesh.CUBE, Scale.of(4), mirror, Color.srgb(0xE0A040));
      Picture before = fixture.shoot();
      fixture.renderer.setEnvironment(Environment.uniform(Color.white()));
      assertShows(fixture.shoot(), 0, 0, 0xE0A040);
      fixture.renderer.setEnvironment(Environment.uniform(Color.of(0, 1, 0)));
      assertShows(fixture.shoot(), 0, 0, 0x00A000);
      fixture.renderer.setEnvironment(null);
      assertSame(fixture.shoot(), before);
    }
  }

  @Test
  void aPanoramaLiesTheRightWayRoundBehindAndInAMirror() {
    // In physical units, past what half floats hold.
    Path file = panorama(128, direction -> direction.add(1, 1, 1).mul(0.5e6f));
    Environment environment = Environment.read(file).intensity(1e-6f).asBackground();
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.renderer.setEnvironment(environment);
      fixture.world.spawn(new Position(0, 0, 0), Mesh.SPHERE, surface(fixture, 1, 0));
      var view = fixture.renderer.view().perspective(1.5, 0.1, 10);
      for (int face = 0; face < 6; face++) {
        Vector3f eye = new Vector3f(0.3f, 0.2f, 0.1f).setComponent(face / 2, face % 2 * 4 - 2);
        view.moveTo(eye.x, eye.y, eye.z).lookAt(0, 0, 0).resize(65, 49);
        Picture picture = fixture.shoot();
        assertShowsDirection(picture.rgb(32, 24), eye.normalize(), 0.06f);
        for (int corner = 0; corner < 4; corner++) {
          int x = corner % 2 * 50 + 7;
          int y = corner / 2 * 40 + 4;
          Vector3f ray = new Vector3f().set(view.ray(x + 0.5, y + 0.5).direction());
          assertShowsDirection(picture.rgb(x, y), ray, 0.02f);
        }
      }
      fixture.renderer.setEnvironment(environment.rotation(1));
      Vector3f ray = new Vector3f().set(view.ray(7.5, 4.5).direction());
      assertShowsDirection(fixture.shoot().rgb(7, 4), ray.rotateY(-1), 0.02f);
    }
  }

  private static void assertShowsDirection(int rgb, Vector3f direction, float tolerance) {
    Color color = Color.srgb(rgb);
    var shown = new Vector3f(color.red(), color.green(), color.blue()).mul(2).sub(1, 1, 1);
    assertThat(shown.distance(direction))
        .as("%s against %s", shown, direction)
        .isLessThan(2 * tolerance);
  }

  @Test
  void theSkyIsBlueAboveAndLightsFromItsSun() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.spawn(new Position(0, 0, 0), Mesh.SPHERE, Scale.of(8), surface(fixture, 0, 1));
      Environment sky = Environment.sky(3, 1, 0).intensity(0.5f);
      fixture.renderer.setEnvironment(sky.asBackground());
      Picture picture = fixture.shoot();
      Color above = Color.srgb(at(picture, 0, 7));
      assertThat(above.blue()).isGreaterThan(1.5f * above.red());
      assertThat(above.blue()).isGreaterThan(3 * Color.srgb(at(picture, 0, -7)).blue());
      assertThat(Color.srgb(at(picture, 3, 0)).red())
          .isGreaterThan(3 * Color.srgb(at(picture, -3, 0)).red());

      int ground = at(picture, 7, -1);
      fixture.renderer.setEnvironment(sky.asBackground(0.5f));
      assertThat(at(fixture.shoot(), 7, -1) & 0xFF).isGreaterThan((ground & 0xFF) + 20);
    }
  }

  @Test
  void aSunOfOnePixelLightsAMatteBallByTheCosineLaw() {
    int width = 1024;
    Vector3f sun =
        new Vector3f(0, 1, 0)
            .rotateX((float) (-Math.PI * 150.5 / 512))
            .rotateY((float) (-2 * Math.PI * 400.5 / width));
    double solidAngle = Math.pow(2 * Math.PI / width, 2) * Math.hypot(sun.x, sun.z);
    Path file =
        panorama(width, direction -> new Vector3f(direction.distance(sun) < 0.002 ? 0x1p20f : 0));
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.renderer.setEnvironment(
          Environment.read(file).intensity((float) (0.8 * Math.PI / (0x1p20 * solidAngle))));
      fixture.world.spawn(new Position(0, 0, 0), Mesh.SPHERE, Scale.of(16), surface(fixture, 0, 1));
      Picture picture = fixture.shoot();
      for (float y = -4.875f; y < 5; y += 0.25f) {
        for (float x = -4.875f; x < 5; x += 0.25f) {
          float cosine = sun.dot(x, y, (float) Math.sqrt(64 - x * x - y * y)) / 8;
          assertThat(Color.srgb(at(picture, x, y)).red())
              .isCloseTo(0.8f * Math.max(cosine, 0), within(0.04f));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 16})
  void aFileThatIsCutAnywhereIsNamed(int width) throws IOException {
    Path file = panorama(width, direction -> direction.absolute().max(new Vector3f(0.5f)));
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> Environment.read(file))
          .hasMessageContainingAll("E716", file.toString(), "ends early");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 8, 16, 24, 64})
  void aPlainFileShowsItsColourAtAnyWidth(int width) throws IOException {
    String header =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %s +X %s\n".formatted(width / 2, width);
    String pixels = new String(new char[] {32, 64, 128, 128}).repeat(width * width / 2);
    Path file =
        Files.writeString(
            folder.resolve("plain.hdr"), header + pixels, StandardCharsets.ISO_8859_1);
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.renderer.setEnvironment(Environment.read(file).asBackground(0.5f));
      RenderFixture.assertShows(fixture.shoot(), 0, 0, 0x6389BC);
    }
  }

  @Test
  void otherFaultsOfAFileAreNamed() throws IOException {
    String header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
    String row = "\2\2\0\10" + "\210x".repeat(4);
    assertRefused("\211PNG\r\n", "E716", "#?RADIANCE");
    assertRefused("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n", "E716", "rgbe");
    assertRefused("#?RADIANCE\n\0\n", "E716", "not text");
    assertRefused(header + "+X 8 -Y 2\n", "E716", "its size");
    assertRefused(header + "-Y 0 +X 8\n", "E716", "no pixels");
    assertRefused(header + "-Y 50000 +X 100000\n", "E718", "100000x50000");
    assertRefused(header + "-Y 2 +X 8\n" + row + "x".repeat(32), "E716", "row 1");
    assertRefused(header + "-Y 2 +X 8\n" + row + "\2\2\0\10\211x", "E716", "row 1");
    assertRefused(header + "-Y 2 +X 8\n\2\2\0\10\0", "E716", "row 0");
    for (Path unreadable : new Path[] {folder.resolve("absent.hdr"), folder}) {
      assertThatThrownBy(() -> Environment.read(unreadable))
          .hasMessageContainingAll("E716", unreadable.toString());
    }
  }

  private void assertRefused(String content, String code, String reason) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.hdr"), content, StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> Environment.read(file))
        .hasMessageContainingAll(code, file.toString(), reason);
  }

  @Test
  void badSettingsAreRefused() {
    Environment black = Environment.uniform(Color.of(0, 0, 0));
    assertThatThrownBy(() -> black.intensity(-1)).hasMessageContainingAll("E717", "intensity");
    assertThatThrownBy(() -> black.rotation(Float.NaN)).hasMessageContainingAll("E717", "rotation");
    assertThatThrownBy(() -> black.asBackground(2)).hasMessageContainingAll("E717", "blur");
    assertThatThrownBy(() -> Environment.sky(0, 0, 0)).hasMessageContainingAll("E717", "sun");
    assertThatThrownBy(() -> Environment.uniform(Color.of(1, Float.NaN, 1)))
        .hasMessageContainingAll("E717", "green");
  }
}
