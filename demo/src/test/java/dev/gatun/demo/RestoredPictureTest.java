package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.persist.SaveFile;
import dev.gatun.render.ColorMap;
import dev.gatun.render.LatticeLayer;
import dev.gatun.render.Renderer;
import dev.gatun.render.Transfer;
import dev.gatun.render.component.AmbientLight;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Mesh;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.space.Space;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RestoredPictureTest {
  @Component(lattice = true)
  record Tile(int level) {}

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

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "COPY"})
  void aRendererShowsALoadedLatticeOfAnotherSize(Transfer transfer, @TempDir Path folder) {
    Path file = folder.resolve("world.gatun");
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(32, 32).transfer(transfer).build()) {
      renderer.setLattices(
          LatticeLayer.of(Tile.class, "level").colors(ColorMap.GREYS).at(-2, -2, 0));
      world.createLattice(Tile.class, Space.walled(4, 4)).fill(_ -> new Tile(1));
      SaveFile.save(world, file);
      world.removeLattice(Tile.class);
      world.createLattice(Tile.class, Space.walled(300, 300));
      assertThat(centre(renderer)).isZero();
      renderer.render();
      SaveFile.load(world, file);
      assertThat(centre(renderer)).isEqualTo(0xFFFFFF);
    }
  }

  private static int centre(Renderer renderer) {
    renderer.render();
    return renderer.screenshot().rgb(16, 16);
  }
}
