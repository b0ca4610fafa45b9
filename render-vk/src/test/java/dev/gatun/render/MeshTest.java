package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Geometry.Attribute;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Surface.Channel;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Line;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.PointLight;
import dev.gatun.render.component.Sprite;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeshTest {
  private static final Rotation FACING = Rotation.about(1, 0, 0, (float) Math.PI / 2);
  private static final Geometry SQUARE =
      Geometry.of(
              Geometry.Topology.TRIANGLES,
              new float[] {-2, 2, 0, -2, -2, 0, 2, -2, 0, 2, 2, 0},
              0,
              1,
              2,
              0,
              2,
              3)
          .with(Attribute.UV0, 0, 0, 0, 1, 1, 1, 1, 0);

  private static Texture texel(String rgba) {
    return Texture.of(new Picture(1, 1, HexFormat.of().parseHex(rgba)));
  }

  private static long square(
      RenderFixture fixture, float x, float y, float z, Surface.Builder surface) {
    return fixture.world.spawn(
        new Position(x, y, z), fixture.renderer.assets().mesh(SQUARE, surface.build()));
  }

  private static float red(Picture picture, double x, double y) {
    return Color.srgb(at(picture, x, y)).red();
  }

  @Test
  void cullsOnTheGpuWithMeshesMixedInOneTable() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.renderer.view().perspective(Math.PI / 2, 1, 50);
      for (int i = 0; i < 1000; i++) {
        // Five in view; the rest beside, behind or beyond it.
        Position[] places = {
          new Position(30, 0, 0),
          new Position(0, -30, 0),
          new Position(0, 0, 20),
          new Position(0, 0, -60)
        };
        fixture.world.spawn(i < 5 ? new Position(4 * i - 8, 1, 0) : places[i % 4], new Mesh(i % 5));
      }
      // Its middle is out of view, but not its end.
      fixture.world.spawn(new Position(30, -5, 0), Mesh.CUBE, new Scale(50, 1, 1));
      Picture picture = fixture.shoot();
      assertThat(fixture.renderer.visibleMeshes()).isEqualTo(6);
      assertThat(picture.rgb(60, 48)).isNotZero();
    }
  }

  @Test
  void badIdsAndNaNsDrawNothingElseWrong() {
    try (RenderFixture fixture = new RenderFixture().evenlyLit()) {
      World world = fixture.world;
      world.spawn(new Position(-4, 0, 0), Mesh.CUBE, Material.OWN);
      Picture clean = fixture.shoot();
      for (int id : new int[] {5, -1, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
        world.spawn(new Position(4, 0, 0), new Mesh(id));
      }
      for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY}) {
        for (Record look : List.of(Mesh.CUBE, new Sprite(4), new Line(1, 1, 1))) {
          world.spawn(new Position(bad, 0, 0), look);
          world.spawn(new Position(0, 0, 0), look, new Color(bad, 0, 0, 1));
        }
        world.spawn(new Position(0, 0, 0), Mesh.CUBE, new Rotation(bad, 0, 0, 1));
        world.spawn(new Position(0, 0, 0), Mesh.CUBE, Scale.of(bad));
        world.spawn(new Position(0, 0, 0), new Sprite(bad));
        world.spawn(new Position(0, 0, 0), new Line(bad, 0, 0));
        world.spawn(new Position(bad, 0, 0), new PointLight(1, 1, 1, 0));
      }
      assertSame(fixture.shoot(), clean);
      world.spawn(new Position(4, 0, 0), Mesh.CUBE, new Material(-9));
      assertShows(fixture.shoot(), 4, 0, at(clean, -4, 0));
    }
  }

  @Test
  void everyShapeFacesOutwards() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.spawn(new DirectionalLight(0, 0, -1, 1, 1, 1, 0));
      for (int id = 0; id < 5; id++) {
        fixture.world.spawn(
            new Position(3 * id - 6, 0, 0),
            new Mesh(id),
            Scale.of(2),
            id == 2 ? FACING : Rotation.none());
      }
      // A black core in each hides the far side, which is what an inside-out shape would show.
      fixture.world.spawn(
          new Position(0, 0, -0.2f), Mesh.CUBE, new Scale(16, 1, 0.1f), Color.of(0, 0, 0));
      Picture picture = fixture.shoot();
      for (int id = 0; id < 5; id++) {
        assertThat(red(picture, 3 * id - 6, 0)).as("shape %s", id).isGreaterThan(0.8f);
      }
    }
  }

  @Test
  void lightFollowsTheCosineAndInverseSquareLaws() {
    try (RenderFixture fixture = new RenderFixture()) {
      square(fixture, 0, 0, 0, Surface.builder().roughness(1));
      long sun =
          fixture.world.spawn(new DirectionalLight(0, (float) -Math.sqrt(3), -1, 1, 1, 1, 0));
      assertThat(red(fixture.shoot(), 0, 0)).isCloseTo(0.5f, within(0.03f));
      fixture.world.despawn(sun);
      long lamp = fixture.world.spawn(new Position(0, 0, 4), new PointLight(4, 0, 0, 0));
      assertThat(red(fixture.shoot(), 0, 0)).isCloseTo(0.25f, within(0.02f));
      fixture.world.set(lamp, new PointLight(4, 0, 0, 3.9f));
      assertShows(fixture.shoot(), 0, 0, 0);
    }
  }

  @Test
  void backFacesShowOnlyIfDoubleSidedAndMirroringKeepsTheFront() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.spawn(new DirectionalLight(0, 0, -1, 1, 1, 1, 0));
      Rotation away = Rotation.about(0, 1, 0, (float) Math.PI);
      fixture.world.add(square(fixture, -5, 0, 0, Surface.builder()), away);
      fixture.world.add(square(fixture, 0, 0, 0, Surface.builder().doubleSided(true)), away);
      fixture.world.spawn(new Position(5, 0, 0), Mesh.PLANE, FACING, new Scale(-3, 3, 3));
      Picture picture = fixture.shoot();
      assertShows(picture, -5, 0, 0);
      assertShows(picture, 0, 0, 0xFDFDFD);
      assertShows(picture, 5, 0, 0xFDFDFD);
    }
  }

  @Test
  void mapsActInTheirOwnColourSpaces() {
    try (RenderFixture fixture = new RenderFixture().evenlyLit()) {
      square(
          fixture,
          -5,
          5,
          0,
          Surface.builder().unlit(true).texture(Channel.BASE_COLOR, texel("804020ff")));
      square(fixture, 0, 5, 0, Surface.builder().texture(Channel.OCCLUSION, texel("80ffffff")));
      square(
          fixture,
          5,
          5,
          0,
          Surface.builder()
              .emissive(1, 1, 1)
              .texture(Channel.EMISSIVE, texel("204080ff"))
              .texture(Channel.OCCLUSION, texel("000000ff")));
      // Black plastic reflects 4%, and black metal nothing.
      square(
          fixture,
          -5,
          0,
          0,
          Surface.builder()
              .baseColor(0, 0, 0, 1)
              .metallic(1)
              .texture(Channel.METALLIC_ROUGHNESS, texel("ffff00ff")));
      square(
          fixture,
          0,
          0,
          0,
          Surface.builder()
              .baseColor(0, 0, 0, 1)
              .metallic(1)
              .texture(Channel.METALLIC_ROUGHNESS, texel("00ffffff")));
      Geometry green = SQUARE.with(Attribute.COLOR, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1);
      fixture.world.spawn(
          new Position(5, 0, 0), fixture.renderer.assets().mesh(green), fixture.unlit());
      Picture picture = fixture.shoot();
      assertShows(picture, -5, 5, 0x804020);
      assertShows(picture, 0, 5, 0xBCBCBC);
      assertShows(picture, 5, 5, 0x204080);
      assertShows(picture, -5, 0, 0x383838);
      assertShows(picture, 0, 0, 0);
      assertShows(picture, 5, 0, 0x00FF00);
    }
  }

  @Test
  void normalMapsBendTheSameWayWithAndWithoutTangents() {
    try (RenderFixture fixture = new RenderFixture()) {
      // The light comes from the upper right; the first map leans to it, and the second away.
      fixture.world.spawn(new DirectionalLight(-1, -1, -1, 1, 1, 1, 0));
      Geometry withTangents =
          SQUARE
              .with(Attribute.NORMAL, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1)
              .with(Attribute.TANGENT, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
      for (int y : new int[] {3, -3}) {
        Surface.Builder bumpy =
            Surface.builder()
                .roughness(1)
                .texture(Channel.NORMAL, texel(y > 0 ? "c9c9c9ff" : "3636c9ff"));
        square(fixture, -3, y, 0, bumpy);
        fixture.world.spawn(
            new Position(3, y, 0), fixture.renderer.assets().mesh(withTangents, bumpy.build()));
      }
      Picture picture = fixture.shoot();
      for (int x : new int[] {-3, 3}) {
        assertThat(red(picture, x, 3)).isGreaterThan(0.9f);
        assertShows(picture, x, -3, 0);
      }
    }
  }

  @Test
  void mipmapsAverageFineDetailInLinearLight() {
    try (RenderFixture fixture = new RenderFixture()) {
      byte[] stripes = HexFormat.of().parseHex("000000ffffffffff".repeat(256 * 128));
      square(
          fixture,
          0.03f,
          0,
          0,
          Surface.builder()
              .unlit(true)
              .texture(Channel.BASE_COLOR, Texture.of(new Picture(256, 256, stripes))));
      assertShows(fixture.shoot(), 0, 0, 0xBCBCBC);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void alphaModes(int samples) {
    try (RenderFixture fixture = new RenderFixture(options -> options.samples(samples))) {
      fixture.renderer.setBackground(Color.of(0, 0, 1));
      float x = -5;
      for (Surface.Alpha alpha : Surface.Alpha.values()) {
        square(
            fixture, x, 3, 0, Surface.builder().unlit(true).alpha(alpha).baseColor(1, 0, 0, 0.25f));
        square(
            fixture,
            x,
            -3,
            0,
            Surface.builder().unlit(true).alpha(alpha).baseColor(1, 0, 0, 0.75f));
        x += 5;
      }
      fixture.world.spawn(new Position(6.5f, 3, 2), Mesh.CUBE, fixture.unlit());
      Picture picture = fixture.shoot();
      assertShows(picture, -5, 3, 0xFF0000);
      assertShows(picture, 0, 3, 0x0000FF);
      assertShows(picture, 0, -3, 0xFF0000);
      assertShows(picture, 5, 3, 0x8900E1);
      assertShows(picture, 5, -3, 0xE10089);
      assertShows(picture, 6.5, 3, 0xFFFFFF);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void multisamplingSoftensEdges(int samples) {
    try (RenderFixture fixture = new RenderFixture(options -> options.samples(samples))) {
      fixture.world.spawn(
          new Position(0, 0, 0),
          Mesh.CUBE,
          fixture.unlit(),
          Scale.of(8),
          Rotation.about(0, 0, 1, 0.3f));
      long partial = count(fixture.shoot(), rgb -> rgb != 0 && rgb != 0xFFFFFF);
      assertThat(partial).isBetween(samples == 1 ? 0L : 50L, samples == 1 ? 0L : 200L);
    }
  }

  /**
   * The centre of a partly covered pixel may lie far outside a sliver, where its colours run on.
   */
  @Test
  void multisampledSliversShowNoColourThatTheyLack() {
    try (RenderFixture fixture = new RenderFixture(options -> options.samples(4))) {
      Geometry sliver =
          Geometry.of(
                  Geometry.Topology.TRIANGLES,
                  new float[] {-7, -1, 0, 7, 1, 0, 7, 1.02f, 0},
                  0,
                  1,
                  2)
              .with(Attribute.COLOR, 0, 0, 0, 1, 0.2f, 0, 0, 1, 0, 0.2f, 0, 1);
      Mesh mesh = fixture.renderer.assets().mesh(sliver);
      for (int i = -5; i <= 5; i++) {
        fixture.world.spawn(new Position(0, 1.01f * i, 0), mesh, fixture.unlit());
      }
      Picture picture = fixture.shoot();
      assertThat(count(picture, rgb -> rgb != 0)).isGreaterThan(20);
      // A sliver covers at most two of a pixel's four samples.
      assertThat(count(picture, rgb -> Color.srgb(rgb).red() + Color.srgb(rgb).green() > 0.11))
          .isZero();
    }
  }

  @Test
  void aCasterOutsideTheViewThrowsItsShadowIntoIt() {
    try (RenderFixture fixture = new RenderFixture(options -> options.shadows(256))) {
      World world = fixture.world;
      world.spawn(new Position(0, 0, 0), Mesh.PLANE, FACING, Scale.of(16));
      world.spawn(new Position(12, 3, 8), Mesh.CUBE, Scale.of(2));
      long sun = world.spawn(new DirectionalLight(-1, 0, -1, 1, 1, 1, 20));
      Picture picture = fixture.shoot();
      assertShows(picture, 4, 3, 0);
      int lit = at(picture, 4, -3);
      assertThat(red(picture, 4, -3)).isGreaterThan(0.6f);
      // Stripes of self-shadowing would leave far fewer pixels at full brightness.
      assertThat(count(picture, rgb -> rgb == lit)).isGreaterThan(SIDE * SIDE - 250);
      world.set(sun, new DirectionalLight(-1, 0, -1, 1, 1, 1, 0));
      assertShows(fixture.shoot(), 4, 3, lit);
    }
  }

  @ParameterizedTest
  @CsvSource({"NONE, ffff89", "NEUTRAL, fdb79f", "FILMIC, fdd081"})
  void toneMapsCompressHighlights(ToneMap curve, String expected) {
    try (RenderFixture fixture = new RenderFixture(options -> options.toneMap(curve))) {
      fixture.renderer.setBackground(Color.of(2, 0.5f, 0.125f));
      fixture.renderer.setExposure(2);
      assertShows(fixture.shoot(), 0, 0, HexFormat.fromHexDigits(expected));
    }
  }
}
