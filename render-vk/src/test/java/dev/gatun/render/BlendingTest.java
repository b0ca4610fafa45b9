package dev.gatun.render;

import static dev.gatun.render.RenderFixture.assertClose;
import static dev.gatun.render.RenderFixture.assertShows;
import static dev.gatun.render.RenderFixture.at;
import static dev.gatun.render.RenderFixture.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Sprite;
import dev.gatun.space.Space;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Matrix3x2f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is in front covers what is behind, whatever both are. */
class BlendingTest {
  private static final Geometry SQUARE =
      Geometry.of(
          Geometry.Topology.TRIANGLES,
          new float[] {-2, -2, 0, 2, -2, 0, -2, 2, 0, 2, 2, 0},
          0,
          1,
          2,
          2,
          1,
          3);
  private static final Picture WHITE = new Picture(1, 1, new byte[] {-1, -1, -1, -1});

  @Component
  record Puff() {}

  @Component(lattice = true)
  record Mist(float density) {}

  private static Surface.Builder glass() {
    return Surface.builder().unlit(true).alpha(Surface.Alpha.BLEND);
  }

  private static Color linear(Picture picture, double x, double y) {
    return Color.srgb(at(picture, x, y));
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY", "STAGED"})
  void meshesImagesBillboardsAndGlowsBlendInTheOrderOfDepthAndThenOfRows(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      Assets assets = fixture.renderer.assets();
      Material clear = assets.material(glass().build());
      Material textured =
          assets.material(
              glass()
                  .texture(Surface.Channel.BASE_COLOR, Texture.of(WHITE))
                  .doubleSided(true)
                  .build());
      Mesh square = assets.mesh(SQUARE, glass().build());
      Image image = assets.image(Sheet.of(WHITE).withPixelsPerUnit(0.25f));
      fixture.renderer.setLayers(
          Layer.meshes().with(Mesh.class),
          Layer.images().with(Image.class),
          Layer.billboards(clear).with(Puff.class).size(4),
          Layer.sprites().with(Sprite.class));

      record Thing(int cell, float z, int kind, Color color) {}
      var random = new SplittableRandom(3);
      List<Thing> things = new ArrayList<>();
      for (int i = 0; i < 9 * 30; i++) {
        var color =
            new Color(
                random.nextFloat(),
                random.nextFloat(),
                random.nextFloat(),
                random.nextFloat(0.05f, 0.4f));
        // Every other cell has few depths, and so many ties.
        float z = i % 9 % 2 == 0 ? random.nextInt(-2, 3) : random.nextFloat(-8, 8);
        var thing = new Thing(i % 9, z, random.nextInt(4), color);
        var at = new Position(thing.cell % 3 * 5 - 4.875f, (thing.cell / 3) * 5 - 5.125f, z);
        switch (thing.kind) {
          case 0 ->
              fixture.world.spawn(
                  at, color, square, random.nextBoolean() ? textured : Material.OWN);
          case 1 -> fixture.world.spawn(at, color, image);
          case 2 -> fixture.world.spawn(at, color, new Puff());
          default -> fixture.world.spawn(at, color, new Sprite(4));
        }
        things.add(thing);
      }

      things.sort(Comparator.comparingDouble(Thing::z).thenComparingInt(Thing::kind));
      Picture picture = fixture.shoot();
      for (int cell = 0; cell < 9; cell++) {
        var expected = new Vector3f();
        for (Thing thing : things) {
          if (thing.cell == cell) {
            Color c = thing.color;
            expected
                .mul(thing.kind == 3 ? 1 : 1 - c.alpha())
                .fma(c.alpha(), new Vector3f(c.red(), c.green(), c.blue()));
          }
        }
        Color shown = linear(picture, cell % 3 * 5 - 4.875, Math.floorDiv(cell, 3) * 5 - 5.125);
        assertThat(expected.min(new Vector3f(1)).distance(shown.red(), shown.green(), shown.blue()))
            .as("cell %s", cell)
            .isLessThan(0.02f);
      }
    }
  }

  @Test
  void theNearestOfTensOfThousandsIsOnTop() {
    try (RenderFixture fixture = new RenderFixture()) {
      Image image = fixture.renderer.assets().image(Sheet.of(WHITE).withPixelsPerUnit(4));
      var random = new SplittableRandom(5);
      float[] nearest = new float[64 * 64];
      Arrays.fill(nearest, -100);
      int[] colors = new int[nearest.length];
      for (int i = 0; i < 40_000; i++) {
        int pixel = random.nextInt(nearest.length);
        int rgb = random.nextInt(1 << 24);
        float z =
            (float) (Math.signum(random.nextGaussian()) * Math.pow(10, random.nextDouble(-6, 0.9)));
        fixture.world.spawn(
            new Position((pixel % 64 - 31.5f) / 4, (31.5f - (pixel >> 6)) / 4, z),
            image,
            Color.srgb(rgb));
        if (z >= nearest[pixel]) {
          nearest[pixel] = z;
          colors[pixel] = rgb;
        }
      }
      Picture picture = fixture.shoot();
      for (int pixel = 0; pixel < colors.length; pixel++) {
        assertClose(picture.rgb(pixel % 64, pixel >> 6), colors[pixel], 1);
      }
    }
  }

  @Test
  void theFrontOfAClosedMeshCoversItsBackFromAnySideAndInAMirror() {
    try (RenderFixture fixture = new RenderFixture()) {
      // The front comes first, and the back faces away.
      float[] corners = {-2, -2, 1, 2, -2, 1, 0, 2, 1, -2, -2, -1, 0, 2, -1, 2, -2, -1};
      Geometry shell =
          Geometry.of(Geometry.Topology.TRIANGLES, corners, 0, 1, 2, 3, 4, 5)
              .with(
                  Geometry.Attribute.COLOR,
                  1,
                  0,
                  0,
                  1,
                  1,
                  0,
                  0,
                  1,
                  1,
                  0,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1);
      Assets assets = fixture.renderer.assets();
      Mesh both = assets.mesh(shell, glass().baseColor(1, 1, 1, 0.5f).doubleSided(true).build());
      Mesh outer = assets.mesh(shell, glass().baseColor(1, 1, 1, 0.5f).build());
      for (int i = 0; i < 3; i++) {
        Scale scale = new Scale(i == 1 ? -1 : 1, 1, i == 2 ? -1 : 1);
        fixture.world.spawn(new Position(5 * i - 5, 4, 0), both, scale);
        fixture.world.spawn(new Position(5 * i - 5, -4, 0), outer, scale);
      }
      Picture picture = fixture.shoot();
      assertShows(picture, -5, 4, 0xBC8900);
      assertShows(picture, 0, 4, 0xBC8900);
      assertShows(picture, 5, 4, 0x89BC00);
      assertShows(picture, -5, -4, 0xBC0000);
      assertShows(picture, 0, -4, 0xBC0000);
      assertShows(picture, 5, -4, 0x00BC00);
      assertThat(fixture.renderer.visibleMeshes()).isEqualTo(6);
    }
  }

  @Test
  void theSolidPartsOfABlendedMeshHideOneAnother() {
    try (RenderFixture fixture = new RenderFixture()) {
      float[] corners = {-2, -2, 1, 2, -2, 1, 0, 2, 1, -2, -2, -1, 2, -2, -1, 0, 2, -1};
      Geometry frontFirst =
          Geometry.of(Geometry.Topology.TRIANGLES, corners, 0, 1, 2, 3, 4, 5)
              .with(
                  Geometry.Attribute.COLOR,
                  1,
                  0,
                  0,
                  1,
                  1,
                  0,
                  0,
                  1,
                  1,
                  0,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1,
                  0,
                  1);
      fixture.world.spawn(
          new Position(0, 0, 0), fixture.renderer.assets().mesh(frontFirst, glass().build()));
      assertShows(fixture.shoot(), 0, 0, 0xFF0000);
    }
  }

  @Test
  void pointsAndLinesBlendAtTheirDepth() {
    try (RenderFixture fixture = new RenderFixture()) {
      Assets assets = fixture.renderer.assets();
      Material clear = assets.material(glass().baseColor(1, 1, 1, 0.5f).build());
      Mesh line =
          assets.mesh(
              Geometry.of(Geometry.Topology.LINES, new float[] {-4, 0.1f, 0, 4, 0.1f, 0}, 0, 1));
      Mesh point =
          assets.mesh(Geometry.of(Geometry.Topology.POINTS, new float[] {0.1f, 1.1f, 0}, 0));
      fixture.world.spawn(new Position(0, 0, -1), line, clear, Color.of(1, 0, 0));
      fixture.world.spawn(new Position(0, 0, 1), point, clear, Color.of(1, 0, 0));
      fixture.world.spawn(new Position(0, 0, 0), assets.mesh(SQUARE), clear, Color.of(0, 1, 0));
      Picture picture = fixture.shoot();
      assertShows(picture, 3, 0.1, 0xBC0000);
      assertShows(picture, 0, 0.1, 0x89BC00);
      assertShows(picture, 0.1, 1.1, 0xBC8900);
      assertThat(count(picture, rgb -> rgb >> 16 != 0)).isEqualTo(32 + 1);
    }
  }

  @Test
  void aBlendedSurfaceAtFullAlphaIsLitAndMappedAsAnOpaqueOne() {
    var random = new SplittableRandom(1);
    Surface.Builder surface = Surface.builder().metallic(0.7f).emissive(0.2f, 0.1f, 0);
    for (Surface.Channel channel : Surface.Channel.values()) {
      byte[] texels = new byte[4 * 4 * 4];
      random.nextBytes(texels);
      for (int i = 2; i < texels.length; i += 4) {
        // Rough, as sharp highlights would show the eight bits in which lavapipe filters.
        texels[i - 1] |= (byte) 0xA0;
        texels[i] |= (byte) 0xC0;
        texels[i + 1] = -1;
      }
      Texture.Wrap across = List.of(Texture.Wrap.values()).get(random.nextInt(3));
      surface.texture(
          channel,
          new Texture(
              new Picture(4, 4, texels),
              0,
              new Matrix3x2f().translate(-0.3f, 0.2f).scale(1.6f),
              across,
              Texture.Wrap.REPEAT,
              true));
    }
    List<Picture> pictures = new ArrayList<>();
    for (Surface.Alpha alpha : List.of(Surface.Alpha.OPAQUE, Surface.Alpha.BLEND)) {
      try (RenderFixture fixture = new RenderFixture()) {
        Material material = fixture.renderer.assets().material(surface.alpha(alpha).build());
        fixture.world.spawn(
            new Position(0, 0, 0),
            Mesh.CUBE,
            material,
            new Scale(-10, 10, 10),
            Rotation.about(0, 1, 0, 0.7f));
        pictures.add(fixture.shoot());
      }
    }
    assertThat(count(pictures.getFirst(), rgb -> rgb != 0)).isGreaterThan(2000);
    for (int i = 0; i < 64 * 64; i++) {
      assertClose(
          pictures.getLast().rgb(i % 64, i >> 6), pictures.getFirst().rgb(i % 64, i >> 6), 6);
    }
  }

  @Test
  void aTranslucentLatticeDimsWhatIsBehindItAndNotWhatIsInFront() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.createLattice(Mist.class, Space.walled(1, 1));
      fixture.renderer.setLattices(
          LatticeLayer.of(Mist.class, "density")
              .colors(ColorMap.palette(Color.of(0, 0, 1)))
              .opacity(0.5f)
              .at(-8, -8, 0)
              .size(16, 16));
      fixture.world.spawn(new Position(-3.875f, 4.125f, -1), new Sprite(4), Color.of(1, 0, 0));
      fixture.world.spawn(new Position(4.125f, 4.125f, 1), new Sprite(4), Color.of(1, 0, 0));
      assertShows(fixture.shoot(), -3.875, 4.125, 0xBC00BC);

      Mesh square =
          fixture.renderer.assets().mesh(SQUARE, glass().baseColor(1, 0, 0, 0.5f).build());
      fixture.world.spawn(new Position(-4, -4, -1), square);
      fixture.world.spawn(new Position(4, -4, 0), square);
      Picture picture = fixture.shoot();
      assertShows(picture, 4.125, 4.125, 0xFF00BC);
      assertShows(picture, -4, -4, 0x8900BC);
      assertShows(picture, 4, -4, 0xBC0089);
    }
  }

  @Test
  void namesOfTheRenderersOwnDoNotClashWithAShadersWhenItsGlowsAreSorted() {
    try (RenderFixture fixture = new RenderFixture()) {
      String source =
          """
          const float OPAQUE = 1.0, DEPTH = 0.0;
          vec3 items, queues, history;
          float sortable(float keys) { return keys * OPAQUE; }
          void shade(inout Entity e) { e.color.rgb = vec3(DEPTH, sortable(1.0), 0); }
          """;
      fixture.renderer.setLayers(
          Layer.sprites().with(Sprite.class).shader("own.glsl", source), Layer.images());
      fixture.world.spawn(new Position(0.125f, 0.125f, 0), new Sprite(4));
      fixture.world.spawn(new Position(5, 5, 0), fixture.renderer.assets().image(Sheet.of(WHITE)));
      assertShows(fixture.shoot(), 0.125, 0.125, 0x00FF00);
    }
  }
}
