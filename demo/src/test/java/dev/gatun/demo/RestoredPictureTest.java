package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.persist.SaveFile;
import dev.gatun.render.Renderer;
import dev.gatun.render.Transfer;
import dev.gatun.render.component.AmbientLight;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Mesh;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RestoredPictureTest {
  @ParameterizedTest
  @EnumSource(names = {"AUTO", "COPY"})
  void aRendererShowsWhatWasRestoredOrLoaded(Transfer transfer, @TempDir Path folder) {
    Path file = folder.resolve("world.gatun");
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(32, 32).transfer(transfer).build()) {
      long ball = world.spawn(new Position(0, 0, 0), Mesh.SPHERE, Color.srgb(0xFF0000));
      world.spawn(new AmbientLight(1, 1, 1));
      renderer.view().moveTo(0, 0, 3).lookAt(0, 0, 0);
      int red = centre(renderer);
      SaveFile.save(world, file);
      try (Snapshot snapshot = Snapshot.of(world)) {
        world.set(ball, Color.srgb(0x0000FF));
        assertThat(centre(renderer)).isNotEqualTo(red);
        snapshot.restore(world);
        assertThat(centre(renderer)).isEqualTo(red);
      }
      world.despawn(ball);
      assertThat(centre(renderer)).isNotEqualTo(red);
      SaveFile.load(world, file);
      assertThat(centre(renderer)).isEqualTo(red);
    }
  }

  private static int centre(Renderer renderer) {
    renderer.render();
    return renderer.screenshot().rgb(16, 16);
  }
}
