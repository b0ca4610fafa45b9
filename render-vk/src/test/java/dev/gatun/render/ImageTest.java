package dev.gatun.render;

import static dev.gatun.render.RenderFixture.assertClose;
import static dev.gatun.render.RenderFixture.assertSame;
import static dev.gatun.render.RenderFixture.assertShows;
import static dev.gatun.render.RenderFixture.at;
import static dev.gatun.render.RenderFixture.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Component;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Shapes;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Flip;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Pivot;
import dev.gatun.render.component.Slot;
import dev.gatun.render.component.Sprite;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageTest {
  private static final int RED = 0xFF0000;
  private static final int GREEN = 0x00FF00;
  private static final int BLUE = 0x0000FF;
  private static final int WHITE = 0xFFFFFF;
  private static final int SOLID = 0xFF000000;
  private static final Picture QUARTERS =
      Picture.of(2, 2, (x, y) -> SOLID | new int[] {RED, GREEN, BLUE, WHITE}[x + 2 * y]);

  private final RenderFixture fixture = new RenderFixture();
  private final World world = fixture.world;
  private final Renderer renderer = fixture.renderer;
  private final Assets assets = renderer.assets();

  @Component
  record Critter(float x, float y, short layer, float step, boolean left) {}

  @Component
  record Raised(float height) {}

  @AfterEach
  void close() {
    fixture.close();
  }

  private static Sheet plain(int rgb) {
    return Sheet.of(Picture.of(4, 4, (_, _) -> SOLID | rgb));
  }

  /** Returns the colours of the four quarters round a point, as a text is read. */
  private static List<Integer> round(Picture picture, double x, double y) {
    return List.of(
        at(picture, x - 0.5, y + 0.5),
        at(picture, x + 0.5, y + 0.5),
        at(picture, x - 0.5, y - 0.5),
        at(picture, x + 0.5, y - 0.5));
  }

  @Test
  void anImageFlipsTurnsGrowsAndTakesATintAboutItsPivot() {
    Image image = assets.image(Sheet.of(QUARTERS).nearest());
    world.spawn(new Position(-5, 5, 0), image);
    world.spawn(new Position(0, 5, 0), image, new Flip(true, false));
    world.spawn(new Position(5, 5, 0), image, new Flip(false, true), Color.of(1, 0, 1));
    world.spawn(new Position(-5, 0, 0), image, Rotation.about(0, 0, 1, (float) Math.PI / 2));
    world.spawn(new Position(0, 0, 0), image, new Pivot(0, 0), new Flip(true, false));
    world.spawn(new Position(5, -7, 0), image, Pivot.bottom(), new Scale(2, 3, 1));
    Picture picture = fixture.shoot();
    assertThat(round(picture, -5, 5)).containsExactly(RED, GREEN, BLUE, WHITE);
    assertThat(round(picture, 0, 5)).containsExactly(GREEN, RED, WHITE, BLUE);
    assertThat(round(picture, 5, 5)).containsExactly(BLUE, RED | BLUE, RED, 0);
    assertThat(round(picture, -5, 0)).containsExactly(GREEN, WHITE, RED, BLUE);
    assertThat(round(picture, -1, 1)).containsExactly(GREEN, RED, WHITE, BLUE);
    assertThat(round(picture, 5, -4)).containsExactly(RED, GREEN, BLUE, WHITE);
    assertThat(count(picture, rgb -> rgb != 0)).isEqualTo(16 * (19 + 24));
  }

  @Test
  void framesWrapRoundAndComeFromTheUsersOwnFields() {
    Image sheet =
        assets.image(
            Sheet.of(Sheet.grid(QUARTERS, 1, 1).frames().subList(0, 3)).withPixelsPerUnit(0.5f));
    renderer.setLayers(
        Layer.images(sheet)
            .bind(Slot.POSITION, Critter.class, "x", "y")
            .bind(Slot.DEPTH, Critter.class, "layer")
            .bind(Slot.FRAME, Critter.class, "step")
            .bind(Slot.FLIP, Critter.class, "left"));
    float[] steps = {0.9f, 1, 5.5f, -0.1f, -3};
    for (int i = 0; i < steps.length; i++) {
      world.spawn(new Critter(3 * i - 6, 0, (short) 2, steps[i], i == 1));
    }
    world.spawn(new Critter(-6, 0, (short) -1, 1, false));
    world.spawn(new Critter(0, 0, (short) 3, Float.NaN, false));
    Picture picture = fixture.shoot();
    assertThat(IntStream.of(-6, -3, 0, 3, 6).map(x -> at(picture, x, 0)))
        .containsExactly(RED, GREEN, BLUE, BLUE, RED);
  }

  @Test
  void layersThatSortByYAreSortedTogetherBetweenTheOthers() {
    Image red = assets.image(plain(RED));
    Image green = assets.image(plain(GREEN));
    renderer.setLayers(
        Layer.images().with(Pivot.class),
        Layer.images().without(Pivot.class, Flip.class, Sprite.class).sortByY(),
        Layer.images().with(Flip.class).sortByY(),
        Layer.images().with(Sprite.class));
    world.spawn(new Position(0, -20, 0), assets.image(plain(BLUE)), Pivot.center(), Scale.of(20));
    world.spawn(new Position(-4, -1, 0), red);
    world.spawn(new Position(-4, 1, 0), green, new Flip(false, false));
    world.spawn(new Position(4, 1, 0), red);
    world.spawn(new Position(4, -1, 0), green, new Flip(false, false));
    world.spawn(new Position(4, 4, 0), assets.image(plain(WHITE)), Sprite.unit());
    world.spawn(new Position(-4, 4, 0.001f), red);
    Picture picture = fixture.shoot();
    assertShows(picture, 0, 0, BLUE);
    assertShows(picture, -4, 0, RED);
    assertShows(picture, 4, 0, GREEN);
    assertShows(picture, 4, 2.5, WHITE);
    assertShows(picture, -4, 2.5, RED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noSampleLeavesItsFrameAtAnyZoom(boolean smooth) {
    // Green frames of an odd size, among red ones on the sheet and in the atlas.
    Picture picture =
        Picture.of(3 * 37, 3 * 21, (x, y) -> SOLID | ((x / 37 + y / 21) % 2 == 0 ? GREEN : RED));
    Sheet sheet = Sheet.grid(picture, 37, 21);
    Image image = assets.image(smooth ? sheet : sheet.nearest());
    var random = new SplittableRandom(2);
    for (int i = 0; i < 300; i++) {
      world.spawn(
          new Position(random.nextFloat(-8, 8), random.nextFloat(-8, 8), 0),
          image.withFrame(2 * random.nextInt(5)),
          Rotation.about(0, 0, 1, random.nextFloat(7)),
          Scale.of((float) Math.pow(0.75, i / 12.0 + 3)));
    }
    for (double height : new double[] {0.3, 16, 100, 900}) {
      renderer.view().planar(0, 0, height);
      Picture shown = fixture.shoot();
      assertThat(count(shown, rgb -> rgb == GREEN)).isPositive();
      assertThat(count(shown, rgb -> rgb != GREEN && rgb != 0)).isZero();
    }
  }

  @Test
  void whiteOverWhiteHasNoRimAndSmallStripesAreGrey() {
    renderer.setBackground(Color.white());
    Picture disc = Picture.of(33, 33, (x, y) -> Math.hypot(x - 16, y - 16) < 12 ? -1 : 0);
    Image image = assets.image(Sheet.of(disc));
    Material cutOut =
        assets.material(
            Surface.builder().texture(Surface.Channel.BASE_COLOR, Texture.of(disc)).build());
    renderer.setLayers(
        Layer.images().with(Image.class),
        Layer.billboards(cutOut).with(Sprite.class),
        Layer.meshes().with(Mesh.class));
    Surface leaf =
        Surface.builder()
            .unlit(true)
            .alpha(Surface.Alpha.MASK)
            .texture(Surface.Channel.BASE_COLOR, Texture.of(disc))
            .build();
    world.spawn(new Position(0, 0, 5), assets.mesh(Shapes.cube(), leaf), Scale.of(3));
    for (int i = 0; i < 8; i++) {
      world.spawn(new Position(i - 4.3f, 3, 0), image, Scale.of(0.7f / (1 + i * i)));
      world.spawn(new Position(i - 4.3f, -3, 0), new Sprite(20f / (1 + i * i)));
    }
    assertThat(count(fixture.shoot(), rgb -> rgb != WHITE)).isZero();

    Picture stripes = Picture.of(250, 250, (x, _) -> x % 2 == 0 ? -1 : SOLID);
    world.spawn(new Position(0, 0, 8), assets.image(Sheet.of(stripes).withPixelsPerUnit(77)));
    assertShows(fixture.shoot(), 0, 0, 0xBCBCBC);
  }

  @Test
  void picturesSurviveTheGrowthOfTheAtlas() {
    var random = new SplittableRandom(4);
    int[] colors = random.ints(256, 0, 1 << 24).toArray();
    for (int cell = 0; cell < colors.length; cell++) {
      int rgb = colors[cell];
      int width = random.nextInt(1, cell == 100 ? 3000 : 90);
      int height = random.nextInt(1, 90);
      Image image = assets.image(Sheet.of(Picture.of(width, height, (_, _) -> SOLID | rgb)));
      world.spawn(
          new Position(cell % 16 - 7.5f, (cell >> 4) - 7.5f, 0),
          image,
          new Scale(1f / width, 1f / height, 1));
      if (cell % 100 == 0) {
        renderer.render();
      }
    }
    Picture picture = fixture.shoot();
    for (int i = 0; i < 64 * 64; i++) {
      assertClose(picture.rgb(i % 64, 63 - (i >> 6)), colors[i % 64 / 4 + 16 * (i >> 8)], 1);
    }
  }

  @Test
  void wholePixelsShowEveryTexelAlikeWhereverTheImageAndTheEyeAre() {
    Picture checks = Picture.of(5, 5, (x, y) -> SOLID | ((x + y) % 2 == 0 ? RED : GREEN));
    long entity =
        world.spawn(new Position(0, 0, 0), assets.image(Sheet.of(checks).withPixelsPerUnit(5)));
    for (int i = 0; i < 8; i++) {
      world.set(entity, new Position(i / 10f, i * 0.37f, 0));
      renderer.view().planar(i * 0.13, 0, 12).wholePixels(5);
      Picture picture = fixture.shoot();
      assertThat(count(picture, rgb -> rgb == RED)).isEqualTo(13);
      assertThat(count(picture, rgb -> rgb == GREEN)).isEqualTo(12);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {64, 65})
  void anImageThatTheEyeFollowsStandsStill(int side) {
    renderer.view().resize(side, side);
    long player =
        world.spawn(
            new Position(0, 0, 0),
            assets.image(Sheet.of(Picture.of(15, 16, (_, _) -> -1)).withPixelsPerUnit(16)));
    Picture first = null;
    for (int step = 0; step < 60; step++) {
      var at = new Position(step * 0.0171f, 3 - step * 0.0433f, 0);
      world.set(player, at);
      renderer.view().planar(at.x(), at.y(), 4).wholePixels(16);
      Picture picture = fixture.shoot();
      first = first == null ? picture : first;
      assertSame(picture, first);
    }
    assertThat(count(first, rgb -> rgb == WHITE)).isEqualTo(15 * 16);
  }

  @Test
  void whatIsRaisedIsSortedByItsPlaceOnTheGround() {
    renderer.setLayers(Layer.images().bindOptional(Slot.ELEVATION, Raised.class).sortByY());
    world.spawn(new Position(-1, 0, 0), assets.image(plain(RED)));
    world.spawn(new Position(0, 2, 0), assets.image(plain(GREEN)), new Raised(2.001f));
    world.spawn(new Position(3, -0.5f, 0), assets.image(plain(BLUE)));
    Picture picture = fixture.shoot();
    assertShows(picture, -1, 1, GREEN);
    assertShows(picture, 1.5, 1, BLUE);
  }

  @Test
  void anImageThatIsSqueezedAlongOneAxisStaysSharpAlongTheOther() {
    Picture bar =
        Picture.of(128, 16, (x, y) -> SOLID | (y % 2 == 0 ? RED : GREEN) | (x % 2 == 0 ? BLUE : 0));
    world.spawn(
        new Position(0, 0, 0),
        assets.image(Sheet.of(bar).withPixelsPerUnit(4)),
        new Scale(0.125f, 1, 1));
    Picture picture = fixture.shoot();
    assertShows(picture, 0, 0.1, 0x00FFBC);
    assertShows(picture, 0, -0.1, 0xFF00BC);
  }

  @Test
  void pickingSeesThroughClearTexels() {
    long behind = world.spawn(new Position(0, 0, 0), assets.image(plain(RED)));
    Picture half = Picture.of(8, 8, (x, _) -> x < 4 ? 0 : 0x80FFFFFF);
    long front = world.spawn(new Position(0, 0, 1), assets.image(Sheet.of(half).nearest()));
    world.spawn(new Position(0, 0, 2), new Sprite(8), new Color(1, 1, 1, 0));
    assertThat(renderer.pick(28, 32)).hasValue(behind);
    assertThat(renderer.pick(36, 32)).hasValue(front);
    assertThat(renderer.pick(18, 32)).isEmpty();
  }

  @Test
  void theToneMapLeavesImagesAsPaintedAndStillBendsGlass() {
    try (RenderFixture mapped = new RenderFixture(options -> options.toneMap(ToneMap.NEUTRAL))) {
      Assets store = mapped.renderer.assets();
      mapped.world.spawn(new Position(-4, 0, 0), store.image(plain(0xFFF0E0)));
      mapped.world.spawn(new Position(4, 4, 0), Mesh.CUBE, mapped.unlit());
      mapped.world.spawn(
          new Position(4, -4, 0),
          Mesh.CUBE,
          store.material(Surface.builder().unlit(true).alpha(Surface.Alpha.BLEND).build()));
      Picture picture = mapped.shoot();
      assertThat(at(picture, -4, 0)).isEqualTo(0xFFF0E0);
      assertThat(at(picture, 4, -4)).isEqualTo(at(picture, 4, 4)).isNotEqualTo(WHITE);

      mapped.renderer.setBackground(Color.srgb(0xFFF0E0));
      assertThat(at(mapped.shoot(), 0, 0)).isEqualTo(0xFFF0E0);
    }
  }

  @Test
  void sheetsAreCutByRowsAndMistakesAreNamed() {
    Picture picture = Picture.of(20, 11, (_, _) -> 0);
    assertThat(Sheet.grid(picture, 5, 4, 1, 1).frames())
        .hasSize(6)
        .endsWith(new Sheet.Region(picture, 13, 6, 5, 4));
    assertThatThrownBy(() -> Sheet.grid(picture, 8, 7))
        .hasMessageContainingAll("E717", "20x11", "8x7");
    assertThatThrownBy(() -> Sheet.grid(picture, 0, 7)).hasMessageContaining("E717");
    assertThatThrownBy(() -> new Sheet.Region(picture, 16, 0, 5, 5)).hasMessageContaining("inside");
    assertThatThrownBy(() -> Sheet.of(List.of())).hasMessageContaining("0 frames");
    assertThatThrownBy(() -> Sheet.of(picture).withPixelsPerUnit(0))
        .hasMessageContaining("positive");
    assertThatThrownBy(() -> Sheet.read(Path.of("absent.png")))
        .hasMessageContainingAll("E716", "absent.png");
  }
}
