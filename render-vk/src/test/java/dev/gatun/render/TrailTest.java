package dev.gatun.render;

import static dev.gatun.render.RenderFixture.assertSame;
import static dev.gatun.render.RenderFixture.at;
import static dev.gatun.render.RenderFixture.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Color;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrailTest {
  private static boolean glows(Picture picture, double x, double y) {
    return at(picture, x, y) != 0;
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY", "STAGED"})
  void aTrailFadesBehindItsOwnEntityThoughRowsMove(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      World world = fixture.world;
      fixture.renderer.setLayers(Layer.trails(4, 2));
      long gone = world.spawn(new Position(0, -6, 0));
      long upper = world.spawn(new Position(0, 0, 0), Color.of(1, 0, 0));
      long lower = world.spawn(new Position(0, 0, 0));
      for (int x = -7; x <= 7; x++) {
        world.set(upper, new Position(x, 4.125f, 0));
        world.set(lower, new Position(x, -3.875f, 0));
        if (x == 3) {
          world.despawn(gone);
          world.add(upper, Scale.one());
          world.spawnMany(3000, List.of(new Position(0, 0, 0)));
        }
        fixture.renderer.render();
        assertThat(fixture.renderer.pick(0, 0, 63, 63)).isEmpty();
      }
      Picture picture = fixture.renderer.screenshot();
      for (double y : new double[] {4.125, -3.875}) {
        assertThat(at(picture, 6.5, y)).isGreaterThan(at(picture, 3.5, y));
        assertThat(at(picture, 3.5, y)).isGreaterThan(at(picture, 1, y));
        assertThat(glows(picture, 1, y)).isTrue();
        assertThat(glows(picture, -2, y)).isFalse();
      }
      assertThat(at(picture, 5, 4.125) & 0xFFFF).isZero();
      // Nothing but two lines of at most three pixels by eight units.
      assertThat(count(picture, rgb -> rgb != 0)).isLessThanOrEqualTo(2 * 3 * 32);
    }
  }

  @Test
  void trailsAndSortedGlowsShowAtTheScaleOfAGalaxyInMetres() {
    try (RenderFixture fixture = new RenderFixture()) {
      float unit = 1e20f;
      fixture.renderer.view().planar(0, 0, 16 * unit);
      fixture.renderer.setLayers(
          Layer.trails(4, 1),
          Layer.sprites().size(4 * unit).sortByY(),
          Layer.images(fixture.renderer.assets().image(Picture.of(1, 1, (_, _) -> 0))));
      long star = fixture.world.spawn(new Position(-6 * unit, 0, 0));
      fixture.renderer.render();
      fixture.world.set(star, new Position(4 * unit, 0, 0));
      Picture picture = fixture.shoot();
      assertThat(glows(picture, -3, 0)).isTrue();
      assertThat(glows(picture, 4, 1)).isTrue();
    }
  }

  @Test
  void trailsWaitWithTimeAndEndAtAJumpOrARewind() {
    try (RenderFixture fixture = new RenderFixture()) {
      World world = fixture.world;
      fixture.renderer.setLayers(Layer.trails(8, 1).size(2).breakAt(3));
      long steady = world.spawn(new Position(0, 0, 0));
      long jumper = world.spawn(new Position(0, 0, 0));
      for (int tick = 1; tick <= 5; tick++) {
        world.setResource(new Time(tick, tick, 1, 1, 0));
        world.set(steady, new Position(tick - 5, 4, 0));
        world.set(jumper, new Position(tick < 4 ? tick - 7 : tick, -4, 0));
        fixture.renderer.render();
      }
      Picture picture = fixture.renderer.screenshot();
      assertThat(glows(picture, -3.5, 4.6)).isTrue();
      assertThat(glows(picture, 4.5, -4)).isTrue();
      assertThat(glows(picture, 0, -4)).isFalse();
      assertSame(fixture.shoot(), picture);

      world.setResource(new Time(2, 2, 1, 1, 0));
      assertThat(count(fixture.shoot(), rgb -> rgb != 0)).isZero();
      assertThatThrownBy(() -> Layer.trails(257, 1)).hasMessageContainingAll("E711", "256");
    }
  }
}
