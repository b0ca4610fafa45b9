package dev.gatun.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.persist.SceneFile;
import dev.gatun.registry.Registry;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.ModelRoot;
import dev.gatun.state.FormerName;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program's own types keep the short names that the renderer has since come to use. */
class ShortNamesTest {
  @AutoClose private final World world = World.create();
  @TempDir private Path folder;

  interface Own {
    @Component
    record Image(float width) {}

    @Component
    @FormerName("Pivot")
    record Hinge(float angle) {}
  }

  @Test
  void aSceneMeansTheProgramsOwnType() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("scene.json"),
            """
            {"entities": [{"components":
              {"Image": {"width": 2}, "Pivot": {"angle": 3}, "ModelRoot": {"key": 4}}}]}
            """);
    long entity = SceneFile.load(world, file).entities().getFirst();
    world.add(entity, new Image(5, 6));
    SceneFile.save(world, file);
    long again = SceneFile.load(world, file).entities().getFirst();
    assertThat(world.get(again, Own.Image.class).width()).isEqualTo(2);
    assertThat(world.get(again, Own.Hinge.class).angle()).isEqualTo(3);
    assertThat(world.get(again, ModelRoot.class).key()).isEqualTo(4);
    assertThat(world.get(again, Image.class)).isEqualTo(new Image(5, 6));
  }

  @Test
  void soDoesALookUp() {
    world.register(ComponentType.of(Image.class));
    assertThat(world.componentType("Image")).isEqualTo(ComponentType.of(Image.class));
    world.register(ComponentType.of(Own.Image.class));
    assertThat(world.componentType("Image")).isEqualTo(ComponentType.of(Own.Image.class));
    assertThat(Registry.discover().component("Image")).isEqualTo(ComponentType.of(Own.Image.class));
  }
}
