package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Component;
import dev.gatun.render.LatticeLayer.Axis;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Sprite;
import dev.gatun.space.Space;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a lattice looks like. The origin is in the middle of the picture. */
class LatticeLayerTest {
  static final int MISSING = 0xFF00FF;
  private static final Color RED = Color.of(1, 0, 0);
  private static final Color GREEN = Color.of(0, 1, 0);
  private static final Color BLUE = Color.of(0, 0, 1);

  enum Ground {
    WATER,
    SAND,
    ROCK
  }

  record Flow(float x, float y) {}

  @Component(lattice = true)
  record Every(
      byte b, short s, char c, int i, long l, double d, boolean wet, Ground ground, Flow flow) {}

  @Component(lattice = true)
  record Heat(float value) {}

  static LatticeLayer heat() {
    return LatticeLayer.of(Heat.class, "value").colors(ColorMap.GREYS);
  }

  private static void fill(RenderFixture fixture, int width, float... values) {
    fixture
        .world
        .createLattice(Heat.class, Space.walled(width, values.length / width))
        .fill(cell -> new Heat(values[cell]));
  }

  private static Picture show(RenderFixture fixture, LatticeLayer... layers) {
    fixture.renderer.setLattices(layers);
    return fixture.shoot();
  }

  /** Checks the cells of a row, from x = 0. */
  private static void assertRow(Picture picture, int y, int... colors) {
    for (int x = 0; x < colors.length; x++) {
      assertClose(at(picture, x + 0.5, y + 0.5), colors[x], 1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void drawsEveryTypeOfField(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      fixture
          .world
          .createLattice(Every.class, Space.walled(3, 1))
          .fill(cell -> {
            int n = cell - 1;
            return new Every(
                (byte) (100 * n),
                (short) (30_000 * n),
                (char) (30_000 * cell),
                2_000_000_000 * n,
                (1L << 50) * n,
                1e20 * n,
                cell == 1,
                Ground.values()[cell],
                new Flow(9, n));
          });
      Map<String, Double> highs =
          Map.of("b", 100.0, "s", 3e4, "c", 6e4, "i", 2e9, "l", 0x1p50, "d", 1e20, "flow.y", 1.0);
      highs.forEach((field, high) -> {
        LatticeLayer layer = LatticeLayer.of(Every.class, field).colors(ColorMap.GREYS);
        Picture picture = show(fixture, layer.range(field.equals("c") ? 0 : -high, high));
        assertRow(picture, 0, 0, 0x808080, 0xFFFFFF);
      });
      Picture picture =
          show(
              fixture,
              LatticeLayer.of(Every.class, "wet").colors(ColorMap.palette(RED, BLUE)),
              LatticeLayer.of(Every.class, "ground")
                  .colors(ColorMap.palette(RED, GREEN))
                  .at(0, 1, 0),
              LatticeLayer.of(Every.class, "ground").colors(ColorMap.GREYS).at(0, 2, 0),
              LatticeLayer.of(Every.class, "ground").at(0, 3, 0));
      assertRow(picture, 0, 0xFF0000, 0x0000FF, 0xFF0000);
      assertRow(picture, 1, 0xFF0000, 0x00FF00, MISSING);
      assertRow(picture, 2, 0, 0x808080, 0xFFFFFF);
      assertThat(
              List.of(
                  at(picture, 0.5, 3.5), at(picture, 1.5, 3.5), at(picture, 2.5, 3.5), 0, MISSING))
          .doesNotHaveDuplicates();

      Every nan =
          new Every((byte) 0, (short) 0, 'a', 0, 0, Double.NaN, false, Ground.SAND, new Flow(0, 0));
      fixture.world.lattice(Every.class).set(1, nan);
      assertRow(show(fixture, LatticeLayer.of(Every.class, "d")), 0, 0x440154, MISSING, 0xFDE725);
    }
  }

  @Test
  void coloursComeOutAsGivenUnderTheDefaultToneMap() {
    try (RenderFixture fixture =
        new RenderFixture(options -> options.toneMap(ToneMap.NEUTRAL).samples(4))) {
      fill(
          fixture,
          4,
          0,
          0.5f,
          1,
          0.25f,
          Float.NaN,
          Float.NEGATIVE_INFINITY,
          Float.POSITIVE_INFINITY,
          7);
      fixture.world.spawn(new Position(-4, 0, 0), Mesh.CUBE, fixture.unlit());
      Picture picture = show(fixture, heat().colors(ColorMap.VIRIDIS));
      assertRow(picture, 0, 0x440154, 0x21908C, 0xFDE725, 0x3B528B, 0);
      assertRow(picture, 1, MISSING, 0x440154, 0xFDE725, 0xFDE725);
      assertThat(count(picture, rgb -> rgb == 0x21908C)).isEqualTo(16);
      assertThat(at(picture, -4, 0))
          .as("a white mesh is still compressed")
          .isBetween(0xE0E0E0, 0xF8F8F8);

      picture =
          show(
              fixture,
              heat()
                  .colors(ColorMap.palette(RED, GREEN, BLUE).withMissing(Color.white()))
                  .range(0, 1.2));
      assertRow(picture, 0, 0xFF0000, 0x00FF00, 0x0000FF, 0xFF0000);
      assertRow(picture, 1, 0xFFFFFF, 0xFF0000, 0x0000FF, 0x0000FF);
    }
  }

  @Test
  void smoothingInterpolatesValuesBetweenCentres() {
    try (RenderFixture fixture = new RenderFixture()) {
      fill(fixture, 2, 0, 1);
      LatticeLayer layer =
          heat().colors(ColorMap.gradient(RED, GREEN, BLUE)).cellSize(8).at(-7.875, 0, 0);
      assertShows(show(fixture, layer), -1, 4, 0xFF0000);
      Picture picture = show(fixture, layer.smooth());
      assertShows(picture, -6, 4, 0xFF0000);
      assertShows(picture, -2, 4, 0x808000);
      assertShows(picture, 0, 4, 0x00FF00);
      assertShows(picture, 6, 4, 0x0000FF);
    }
  }

  @Test
  void finePatternsDrawnSmallAverageOut() {
    try (RenderFixture fixture = new RenderFixture()) {
      for (int side : new int[] {256, 390, 1030}) {
        fixture.world.removeLattice(Heat.class);
        fixture
            .world
            .createLattice(Heat.class, Space.periodic(side, side))
            .fill(cell -> new Heat(cell % 2));
        Picture picture = show(fixture, heat().at(-8, -8, 0).size(16, 16));
        // Half of white's light is 0xBC. Point samples would give black or white.
        int noise = side < 512 ? 3 : 32;
        assertThat(count(picture, rgb -> Math.abs((rgb & 0xFF) - 0xBC) <= noise))
            .as("side %s", side)
            .isGreaterThan(SIDE * SIDE * 98 / 100);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void drawsAnyPlaneOfABoxWhereItLies(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      fixture
          .world
          .createLattice(Heat.class, Space.walled(2, 3, 4))
          .fill(cell -> new Heat(10 * cell));
      LatticeLayer layer = heat().range(0, 255);
      assertRow(show(fixture, layer.plane(Axis.Z, 3)), 2, 220 * 0x010101, 230 * 0x010101);
      assertThat(count(show(fixture, layer.plane(Axis.Z, 4)), rgb -> rgb != 0)).isZero();

      float quarter = (float) Math.PI / 2;
      layer.plane(Axis.Y, 1).rotation(Rotation.about(1, 0, 0, -quarter));
      assertRow(show(fixture, layer), 3, 200 * 0x010101, 210 * 0x010101);
      layer.plane(Axis.X, 1).rotation(Rotation.about(0, 1, 0, quarter));
      assertRow(
          show(fixture, layer), 2, 50 * 0x010101, 110 * 0x010101, 170 * 0x010101, 230 * 0x010101);

      // The plane z = 3 hides what lies at z = 2.
      fixture.world.spawn(new Position(1, 1, 2), Mesh.CUBE, RED, fixture.unlit());
      assertShows(show(fixture, heat().plane(Axis.Z, 3)), 1, 1, 0xFFFFFF);
      assertShows(show(fixture, heat().plane(Axis.Z, 1)), 1, 1, 0xFF0000);
    }
  }

  @Test
  void hidesWhatIsBehindItAndNothingInItsPlane() {
    try (RenderFixture fixture = new RenderFixture()) {
      fill(fixture, 2, 0, 1);
      long behind = fixture.world.spawn(new Position(-4, 0, -2), Mesh.CUBE, RED, fixture.unlit());
      long seen = fixture.world.spawn(new Position(4, 0, -2), Mesh.CUBE, RED, fixture.unlit());
      fixture.world.spawn(new Position(-4, 4, -2), new Sprite(3));
      ColorMap holed = ColorMap.palette(BLUE, new Color(0, 0, 0, 0));
      Picture picture = show(fixture, heat().colors(holed).at(-8, -8, 0).size(16, 16));
      assertShows(picture, -4, 0, 0x0000FF);
      assertShows(picture, -4, 4, 0x0000FF);
      assertShows(picture, 4, 0, 0xFF0000);
      assertThat(fixture.renderer.pick(0, 0, SIDE, SIDE)).contains(seen).doesNotContain(behind);

      // Seen at a slant, a floor in the lattice's plane would fight with it for each pixel.
      fixture.world.spawn(new Position(0, 0, 0), Mesh.PLANE, Scale.of(7), GREEN, fixture.unlit());
      fixture.renderer.view().perspective(1, 0.1, 100).moveTo(3, 4, 9).lookAt(0, 0, 0);
      long alone = count(show(fixture), rgb -> rgb == 0x00FF00);
      LatticeLayer ground = heat().rotation(Rotation.about(1, 0, 0, (float) Math.PI / 2));
      picture = show(fixture, ground.at(-20, 0, -20).size(40, 40));
      assertThat(count(picture, rgb -> rgb == 0x00FF00)).isEqualTo(alone).isGreaterThan(300);
      assertThat(count(picture, rgb -> rgb == 0xFFFFFF)).isGreaterThan(300);
    }
  }

  @Test
  void translucentLayersBlendFromBackToFront() {
    try (RenderFixture fixture = new RenderFixture()) {
      fill(fixture, 1, 0);
      LatticeLayer red = heat().colors(ColorMap.palette(RED)).opacity(0.5f).cellSize(4);
      LatticeLayer green = heat().colors(ColorMap.palette(GREEN)).opacity(0.5f).cellSize(2);
      LatticeLayer blue = heat().colors(ColorMap.palette(BLUE)).cellSize(6);
      assertShows(show(fixture, blue, red, green), 1, 1, 0x89BC89);
      assertShows(show(fixture, green, red), 1, 1, 0xBC8900);
      assertShows(show(fixture, red, blue), 1, 1, 0x0000FF);
      assertShows(show(fixture, green.at(0, 0, 1), red), 1, 1, 0x89BC00);
      fixture.renderer.view().moveTo(0, 0, -10).lookAt(0, 0, 0);
      assertShows(fixture.shoot(), -1, 1, 0xBC8900);
    }
  }

  @Test
  void mistakesNameTheirRemedy() {
    assertThatThrownBy(() -> LatticeLayer.of(Every.class, "flow"))
        .hasMessageContainingAll("E711", "no field \"flow\"", "wet, ground, flow.x, flow.y");
    assertThatThrownBy(() -> LatticeLayer.of(Position.class, "x"))
        .hasMessageContainingAll("E711", "lattice = true");
    List<Runnable> refused =
        List.of(
            () -> heat().range(1, 1),
            () -> heat().range(2, 1),
            () -> heat().range(0, Double.NaN),
            () -> heat().range(0, 1e300),
            () -> heat().range(1e9, 1e9 + 1),
            () -> heat().opacity(Float.NaN),
            () -> heat().plane(Axis.Z, -1),
            () -> heat().cellSize(0),
            () -> heat().size(1, Double.POSITIVE_INFINITY),
            () -> heat().at(0, Double.NaN, 0),
            () -> heat().rotation(new Rotation(Float.NaN, 0, 0, 1)));
    refused.forEach(call -> assertThatThrownBy(call::run).hasMessageContaining("E717"));
  }
}
