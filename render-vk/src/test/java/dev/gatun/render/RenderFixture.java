package dev.gatun.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.AmbientLight;
import dev.gatun.render.component.Material;
import dev.gatun.world.World;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A small world with a validating renderer, seen in parallel from +z at four pixels a unit. */
final class RenderFixture implements AutoCloseable {
  static final int SIDE = 64;

  final World world = World.create();
  final Renderer renderer;

  RenderFixture() {
    this(UnaryOperator.identity());
  }

  RenderFixture(UnaryOperator<RendererBuilder> options) {
    renderer =
        options
            .apply(Renderer.builder(world).size(SIDE, SIDE).toneMap(ToneMap.NONE).validate(true))
            .build();
    renderer.view().orthographic(16, 0, 100);
  }

  /** Takes a transfer mode's name, or STAGED for the copy path of discrete GPUs. */
  static RenderFixture with(String transfer) {
    return new RenderFixture(options -> {
      options.alwaysStage = transfer.equals("STAGED");
      return options.transfer(options.alwaysStage ? Transfer.COPY : Transfer.valueOf(transfer));
    });
  }

  /** Lights everything evenly, so that matte surfaces show close to their own colour. */
  RenderFixture evenlyLit() {
    world.spawn(new AmbientLight(1, 1, 1));
    return this;
  }

  Picture shoot() {
    renderer.render();
    return renderer.screenshot();
  }

  /** Returns the pixel that shows the point (x, y). */
  static int at(Picture picture, double x, double y) {
    return picture.rgb((int) (SIDE / 2.0 + 4 * x), (int) (SIDE / 2.0 - 4 * y));
  }

  static void assertShows(Picture picture, double x, double y, int rgb) {
    assertClose(at(picture, x, y), rgb, 4);
  }

  static void assertClose(int actual, int expected, int tolerance) {
    for (int shift = 0; shift < 24; shift += 8) {
      assertThat(actual >> shift & 0xFF)
          .as("%06x against %06x", actual, expected)
          .isCloseTo(expected >> shift & 0xFF, within(tolerance));
    }
  }

  static long count(Picture picture, IntPredicate rgb) {
    int width = picture.width();
    return IntStream.range(0, width * picture.height())
        .map(i -> picture.rgb(i % width, i / width))
        .filter(rgb)
        .count();
  }

  static void assertSame(Picture actual, Picture expected) {
    assertThat(actual.pixels().mismatch(expected.pixels()))
        .as("first differing byte")
        .isEqualTo(-1);
  }

  Material unlit() {
    return renderer.assets().material(Surface.builder().unlit(true).build());
  }

  @Override
  public void close() {
    renderer.close();
    world.close();
    assertThat(renderer.validationMessages()).as("validation messages").isZero();
  }
}
