package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.gatun.render.LatticeLayerTest.Heat;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Sprite;
import dev.gatun.space.Space;
import dev.gatun.spatial.Position;
import java.util.DoubleSummaryStatistics;
import org.joml.Vector2d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BloomTest {
  /**
   * The red light of a picture: its sum, its centre, and its mean distance from there, in pixels.
   */
  private record Spot(double light, double x, double y, double radius) {
    static Spot of(Picture picture) {
      Spot sums = about(picture, 0, 0);
      return about(picture, sums.x, sums.y);
    }

    private static Spot about(Picture picture, double centerX, double centerY) {
      double[] sums = new double[4];
      for (int y = 0; y < picture.height(); y++) {
        for (int x = 0; x < picture.width(); x++) {
          int rgb = picture.rgb(x, y);
          double light = rgb == 0 ? 0 : Color.srgb(rgb).red();
          sums[0] += light;
          sums[1] += light * x;
          sums[2] += light * y;
          sums[3] += light * Vector2d.distance(x, y, centerX, centerY);
        }
      }
      return new Spot(sums[0], sums[1] / sums[0], sums[2] / sums[0], sums[3] / sums[0]);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void lightSpreadsAlikeAtAnySizeAndNoneIsMadeOrLost(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      fixture.world.spawn(new Position(1, -2, 0), Mesh.CUBE, fixture.unlit());
      var radii = new DoubleSummaryStatistics();
      for (int[] size : new int[][] {{128, 128}, {333, 187}, {257, 385}}) {
        fixture.renderer.view().resize(size[0], size[1]);
        fixture.renderer.setBloom(0);
        Picture plain = fixture.shoot();
        fixture.renderer.setBloom(1);
        Spot before = Spot.of(plain);
        Spot after = Spot.of(fixture.shoot());
        assertThat(after.light).isCloseTo(before.light, withinPercentage(3));
        assertThat(Math.hypot(after.x - before.x, after.y - before.y)).isLessThan(0.004 * size[1]);
        assertThat(after.radius).isGreaterThan(1.5 * before.radius);
        radii.accept(after.radius / size[1]);
        fixture.renderer.setBloom(0);
        assertSame(fixture.shoot(), plain);
      }
      assertThat(radii.getMax()).isCloseTo(radii.getMin(), withinPercentage(10));
    }
  }

  @Test
  void anEvenPictureStaysAsItIsThroughResizes() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.renderer.setBackground(Color.srgb(0x80C040));
      fixture.renderer.setBloom(0.7f);
      for (int[] size : new int[][] {{1, 1}, {3, 200}, {201, 2}, {65, 33}}) {
        fixture.renderer.view().resize(size[0], size[1]);
        assertThat(count(fixture.shoot(), rgb -> rgb != 0x80C040)).isZero();
      }
    }
  }

  @Test
  void theGlowOfAMovingSparkDoesNotPulse() {
    try (RenderFixture fixture = new RenderFixture(options -> options.size(128, 128))) {
      long spark = fixture.world.spawn(new Position(0, 0, 0), Color.of(20, 0, 0));
      fixture.renderer.setBloom(1);
      Spot first = null;
      for (int step = 0; step < 16; step++) {
        fixture.world.set(spark, new Position((step + 0.5f) / 8, 0.0625f, 0));
        Spot spot = Spot.of(fixture.shoot());
        first = first == null ? spot : first;
        assertThat(spot.light).isCloseTo(first.light, withinPercentage(1));
        assertThat(spot.x - step).isCloseTo(first.x, within(0.1));
        assertThat(spot.radius).isCloseTo(first.radius, withinPercentage(3));
      }
    }
  }

  @Test
  void aLatticeKeepsItsColoursAndItsEdges() {
    try (RenderFixture fixture = new RenderFixture(options -> options.toneMap(ToneMap.NEUTRAL))) {
      fixture.world.createLattice(Heat.class, Space.walled(5, 3)).fill(cell -> new Heat(cell % 2));
      fixture.renderer.setLattices(
          LatticeLayerTest.heat().colors(ColorMap.VIRIDIS).at(0.25f, 0.25f, 0));
      Picture plain = fixture.shoot();
      assertClose(at(plain, 1.75, 0.75), 0xFDE725, 1);
      fixture.renderer.setBloom(0.5f);
      assertSame(fixture.shoot(), plain);
    }
  }

  @Test
  void anOverflowingPixelBlackensNothing() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.renderer.setBackground(Color.srgb(0x004000));
      for (int i = 0; i < 8; i++) {
        fixture.world.spawn(new Position(0, 0, 0), new Sprite(1), Color.of(60_000, 0, 0));
      }
      fixture.renderer.setBloom(0.1f);
      Picture picture = fixture.shoot();
      assertShows(picture, 1.5, 0, 0xFF4000);
      assertThat(count(picture, rgb -> (rgb & 0xFFFF) != 0x4000)).isZero();
    }
  }

  @Test
  void aStrengthOutOfRangeIsRefused() {
    try (RenderFixture fixture = new RenderFixture()) {
      for (float strength : new float[] {-0.1f, 1.5f, Float.NaN}) {
        assertThatThrownBy(() -> fixture.renderer.setBloom(strength))
            .hasMessageContainingAll("E717", "bloom");
      }
    }
  }
}
