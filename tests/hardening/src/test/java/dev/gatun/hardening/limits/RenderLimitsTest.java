package dev.gatun.hardening.limits;

import static dev.gatun.hardening.limits.Refusals.assertRefused;
import static dev.gatun.render.error.RenderError.BAD_RENDER_ARGUMENT;
import static dev.gatun.render.error.RenderError.OUT_OF_GPU_MEMORY;
import static dev.gatun.render.error.RenderError.RENDER_LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.render.Renderer;
import dev.gatun.render.ToneMap;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.PointLight;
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
  void meshesTimesMaterialsHaveNoLimit() {
    Mesh mesh = Mesh.CUBE;
    Material material = Material.OWN;
    for (int i = 1; i <= 3000; i++) {
      float[] corners = {-4, -4, 0, 4, -4, 0, 0, i, 0};
      mesh = renderer.assets().mesh(Geometry.of(Geometry.Topology.TRIANGLES, corners, 0, 1, 2));
      material =
          renderer
              .assets()
              .material(Surface.builder().unlit(true).baseColor(i / 3000f, 0, 0, 1).build());
    }
    world.spawn(new Position(0, 0, 0), mesh, material);
    assertThat(middle()).isEqualTo(0xFF0000);
  }

  @Test
  void lights() {
    world.spawn(new Position(0, 0, 0), Mesh.CUBE, Scale.of(4));
    world.spawnMany(64_999, List.of(new Position(0, 0, 4), new PointLight(0, 0, 0, 100)));
    world.spawn(new Position(0, 0, 4), new PointLight(0, 4, 0, 100));
    assertThat(middle() & 0xFF00).as("the last shines").isNotZero();
    world.spawn(new Position(0, 0, 4), new PointLight(0, 0, 4, 100));
    assertRefused(RENDER_LIMIT, 65_000, renderer::render);
  }

  @Test
  void framesOfASheet() {
    Picture red = Picture.of(257, 256, (_, _) -> 0xFFFF0000);
    assertRefused(RENDER_LIMIT, Sheet.MAX_FRAMES, () -> Sheet.grid(red, 1, 1));
    Sheet full = Sheet.grid(Picture.of(256, 256, (x, y) -> 0xFF000000 | x << 8 | y), 1, 1);
    world.spawn(new Position(0, 0, 0), renderer.assets().image(full).withFrame(-1), Scale.of(9));
    assertThat(middle()).isEqualTo(0x00FFFF);

    assertRefused(
        RENDER_LIMIT,
        Sheet.MAX_SIDE,
        () -> Sheet.of(Picture.of(Sheet.MAX_SIDE + 1, 1, (_, _) -> 0)));
    Picture wide = Picture.of(Sheet.MAX_SIDE, 1, (_, _) -> 0xFFFF0000);
    try (Renderer other = Renderer.builder(world).size(8, 8).memoryBudget(256 << 20).build()) {
      world.spawn(new Position(0, 0, 1), other.assets().image(wide), new Scale(0.01f, 9, 1));
      assertThat(other.screenshot().rgb(4, 4)).isEqualTo(0xFF0000);
    }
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
