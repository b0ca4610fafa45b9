package dev.gatun.render;

import static dev.gatun.render.Stage.*;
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
    try (Stage stage = Stage.with(transfer)) {
      World world = stage.world;
      long hub = world.spawn(new Position(0, 0, 0), Rotation.none(), new Hidden());
      world.hierarchy().spawnChild(hub, new Position(4, 0, 0), Mesh.CUBE, stage.unlit());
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
              .add(stage.renderer.system(), turn)
              .add(Transforms.systems())
              .build()) {
        schedule.tick(1);
        assertShows(stage.renderer.screenshot(), 0, 4, 0xFFFFFF);
        schedule.tick(1);
        schedule.tick(1);
        Picture picture = stage.renderer.screenshot();
        assertShows(picture, 0, -4, 0xFFFFFF);
        assertThat(count(picture, rgb -> rgb != 0)).isEqualTo(16);

        schedule.setEnabled("turn", false);
        schedule.tick(1);
        assertThat(stage.renderer.stats().bytesCopied()).isZero();
        stage.renderer.setLayers(Layer.points());
        assertThatThrownBy(() -> schedule.tick(1))
            .hasMessageContainingAll("Renderer.render", "layers were replaced");
      }
    }
  }

  @Test
  void theStatsPanelHasALineForEachSystem() {
    try (Stage stage = new Stage(options -> options.size(256, 128));
        Schedule schedule = Schedule.builder(stage.world).add(Transforms.systems()).build()) {
      stage.renderer.setBackground(Color.of(1, 0, 0));
      schedule.tick(1);
      new StatsOverlay(stage.world, schedule).draw(stage.renderer);
      Picture picture = stage.shoot();
      long panelRows = IntStream.range(0, 128).filter(y -> picture.rgb(7, y) != 0xFF0000).count();
      assertThat(panelRows / stage.renderer.overlay().lineHeight()).isEqualTo(3 + 3);
      assertThat(count(picture, rgb -> rgb == 0xFFFFFF)).isGreaterThan(100);
    }
  }
}
