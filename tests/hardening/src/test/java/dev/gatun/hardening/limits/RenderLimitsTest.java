package dev.gatun.hardening.limits;

import static dev.gatun.hardening.limits.Refusals.assertRefused;
import static dev.gatun.render.error.RenderError.BAD_RENDER_ARGUMENT;
import static dev.gatun.render.error.RenderError.OUT_OF_GPU_MEMORY;
import static dev.gatun.render.error.RenderError.RENDER_LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.render.Renderer;
import dev.gatun.render.ToneMap;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Shapes;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.view.Overlay;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.util.List;
import org.joml.Matrix3x2f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each test reaches a limit and then passes it, in a small heap and a small GPU budget. */
class RenderLimitsTest {
  private static final int SIDE = Picture.MAX_SIDE;

  private final World world = World.create();
  private final Renderer renderer =
      Renderer.builder(world)
          .size(8, 8)
          .toneMap(ToneMap.NONE)
          .memoryBudget(96 << 20)
          .validate(true)
          .build();

  @AfterEach
  void close() {
    renderer.close();
    world.close();
    assertThat(renderer.validationMessages()).isZero();
  }

  @Test
  void pixelsOfASide() {
    renderer.view().resize(SIDE, 1);
    assertThat(renderer.screenshot().width()).isEqualTo(SIDE);
    assertRefused(BAD_RENDER_ARGUMENT, SIDE, () -> Renderer.builder(world).size(SIDE + 1, 1));
    assertRefused(BAD_RENDER_ARGUMENT, SIDE, () -> Renderer.builder(world).shadows(SIDE + 1));
    renderer.view().resize(SIDE, SIDE);
    assertRefused(OUT_OF_GPU_MEMORY, "memory", renderer::render);

    renderer.assets().material(textured(new Picture(SIDE, 1, new byte[4 * SIDE]), 1));
    assertRefused(RENDER_LIMIT, SIDE, () -> new Picture(SIDE + 1, 1, new byte[4 * SIDE + 4]));
    assertRefused(RENDER_LIMIT, "set 2", () -> textured(new Picture(1, 1, new byte[4]), 2));
  }

  @Test
  void pairsOfMeshesAndMaterials() {
    // Five shapes and the default material are there already.
    for (int meshes = 5; meshes < 64; meshes++) {
      renderer.assets().mesh(Shapes.plane());
    }
    Material last = Material.OWN;
    for (int materials = 1; materials < 2048; materials++) {
      last = renderer.assets().material(Surface.DEFAULT);
    }
    assertRefused(RENDER_LIMIT, 131_072, () -> renderer.assets().material(Surface.DEFAULT));
    assertRefused(RENDER_LIMIT, 131_072, () -> renderer.assets().mesh(Shapes.plane()));
    world.spawn(new Position(0, 0, 0), Mesh.CUBE, Scale.of(4), last);
    assertThat(middle()).isNotZero();
  }

  @Test
  void lights() {
    world.spawn(new Position(0, 0, 0), Mesh.CUBE, Scale.of(4));
    world.spawnMany(127, List.of(new DirectionalLight(0, 0, -1, 0.001f, 0, 0, 0)));
    world.spawn(new DirectionalLight(0, 0, -1, 0, 0.5f, 0, 0));
    world.spawn(new DirectionalLight(0, 0, -1, 0, 0, 0.5f, 0));
    int lit = middle();
    assertThat(lit & 0xFF00).as("the 128th shines").isNotZero();
    assertThat(lit & 0xFF).as("the 129th does not").isZero();
  }

  @Test
  void rectanglesOfTheOverlay() {
    Overlay overlay = renderer.overlay();
    for (int i = 1; i < 1 << 20; i++) {
      overlay.rectangle(0, 0, 0, 0, 0);
    }
    overlay.rectangle(0, 0, 8, 8, 0xFFFF0000);
    assertRefused(RENDER_LIMIT, 1 << 20, () -> overlay.rectangle(0, 0, 8, 8, 0xFF00FF00));
    assertThat(middle()).isEqualTo(0xFF0000);
  }

  private int middle() {
    renderer.render();
    return renderer.screenshot().rgb(4, 4);
  }

  private static Surface textured(Picture picture, int coordinateSet) {
    var texture =
        new Texture(
            picture, coordinateSet, new Matrix3x2f(), Texture.Wrap.CLAMP, Texture.Wrap.CLAMP, true);
    return Surface.builder().texture(Surface.Channel.BASE_COLOR, texture).build();
  }
}
