package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.query.QuerySpec;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.component.Mesh;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Transforms;
import dev.gatun.world.World;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SystemTest {
  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void rendersAsASystemAfterParentsHaveMovedTheirChildren(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      World world = fixture.world;
      long hub = world.spawn(new Position(0, 0, 0), Rotation.none(), new Hidden());
      world.hierarchy().spawnChild(hub, new Position(4, 0, 0), Mesh.CUBE, fixture.unlit());
      SystemSpec turn =
          SystemSpec.builder("turn")
              .each(
                  QuerySpec.builder().write(Rotation.class).build(),
                  (row, context) ->
                      row.set(
                          Rotation.about(0, 0, 1, context.time().tick() * (float) Math.PI / 2)));
      try (Schedule schedule =
          Schedule.builder(world)
              .threads(2)
              .add(fixture.renderer.system(), turn)
              .add(Transforms.systems())
              .build()) {
        schedule.tick(1);
        assertShows(fixture.renderer.screenshot(), 0, 4, 0xFFFFFF);
        schedule.tick(1);
        schedule.tick(1);
        Picture picture = fixture.renderer.screenshot();
        assertShows(picture, 0, -4, 0xFFFFFF);
        assertThat(count(picture, rgb -> rgb != 0)).isEqualTo(16);

        schedule.setEnabled("turn", false);
        schedule.tick(1);
        assertThat(fixture.renderer.stats().bytesCopied()).isZero();
        fixture.renderer.setLayers(Layer.points());
        assertThatThrownBy(() -> schedule.tick(1))
            .hasMessageContainingAll("Renderer.render", "layers were replaced");
      }
    }
  }

  @Test
  void theStatsPanelHasALineForEachSystem() {
    try (RenderFixture fixture = new RenderFixture(options -> options.size(256, 128));
        Schedule schedule = Schedule.builder(fixture.world).add(Transforms.systems()).build()) {
      fixture.renderer.setBackground(Color.of(1, 0, 0));
      schedule.tick(1);
      new StatsOverlay(fixture.world, schedule).draw(fixture.renderer);
      Picture picture = fixture.shoot();
      long panelRows = IntStream.range(0, 128).filter(y -> picture.rgb(7, y) != 0xFF0000).count();
      assertThat(panelRows / fixture.renderer.overlay().lineHeight()).isEqualTo(3 + 3);
      assertThat(count(picture, rgb -> rgb == 0xFFFFFF)).isGreaterThan(100);
    }
  }
}
