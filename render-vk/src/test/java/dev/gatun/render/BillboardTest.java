package dev.gatun.render;

import static dev.gatun.render.RenderFixture.assertShows;
import static dev.gatun.render.RenderFixture.at;
import static dev.gatun.render.RenderFixture.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Component;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.component.Line;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Slot;
import dev.gatun.render.component.Sprite;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.spatial.Transforms;
import dev.gatun.world.World;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BillboardTest {
  private final RenderFixture fixture = new RenderFixture();
  private final World world = fixture.world;
  private final Renderer renderer = fixture.renderer;

  @Component
  record Roll(float angle) {}

  @AfterEach
  void close() {
    fixture.close();
  }

  private Material flat(float red, float green, float alpha, Surface.Alpha mode) {
    return renderer
        .assets()
        .material(Surface.builder().baseColor(red, green, 0, alpha).alpha(mode).build());
  }

  @Test
  void eachWearsItsOwnMaterialOrElseTheLayers() {
    Layer layer = Layer.billboards(flat(1, 0, 1, Surface.Alpha.OPAQUE)).size(2);
    renderer.setLayers(layer.bind(Slot.MATERIAL, Material.class));
    world.spawn(new Position(-6, 0, 0), Material.OWN);
    world.spawn(new Position(-3, 0, 0), flat(0, 1, 0.6f, Surface.Alpha.OPAQUE));
    world.spawn(new Position(0, 0, 0), flat(0, 1, 0.4f, Surface.Alpha.BLEND));
    world.spawn(new Position(3, 0, 0), flat(0, 1, 0.4f, Surface.Alpha.MASK));
    world.spawn(new Position(6, 0, 0), new Material(999));
    Picture picture = fixture.shoot();
    assertThat(IntStream.of(-6, -3, 0, 3, 6).map(x -> at(picture, x, 0)))
        .containsExactly(0xFF0000, 0x00FF00, 0x00AA00, 0, 0xFF0000);
  }

  @Test
  void aShaderChoosesTheMaterial() {
    Material green = flat(0, 1, 1, Surface.Alpha.OPAQUE);
    String source = "void shade(inout Entity e) { e.material = " + green.id() + "u; }";
    renderer.setLayers(Layer.billboards(Material.OWN).shader("green.glsl", source));
    world.spawn(new Position(0, 0, 0));
    assertShows(fixture.shoot(), 0, 0, 0x00FF00);
  }

  @Test
  void aShaderThatCouldNotBeSortedIsRefusedAtOnce() {
    Layer layer =
        Layer.sprites()
            .shader("index.glsl", "void shade(inout Entity e) { e.size = gl_VertexIndex; }");
    assertThatThrownBy(() -> renderer.setLayers(layer))
        .hasMessageContainingAll("E712", "index.glsl:1");
  }

  @Test
  void theLargeMapsOfMeshesDoNotFillTheAtlas() {
    try (RenderFixture small = new RenderFixture(options -> options.memoryBudget(96 << 20))) {
      Material last = Material.OWN;
      for (int i = 0; i < 32; i++) {
        int argb = 0xFF000000 | i << 3;
        Texture wide = Texture.of(Picture.of(8192, 32, (_, _) -> argb));
        last =
            small
                .renderer
                .assets()
                .material(Surface.builder().texture(Surface.Channel.BASE_COLOR, wide).build());
      }
      small.renderer.setLayers(Layer.billboards(Material.OWN).bind(Slot.MATERIAL, Material.class));
      small.world.spawn(new Position(0, 0, 0), last);
      assertShows(small.shoot(), 0, 0, 0x0000F8);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"OPAQUE", "BLEND"})
  void theyStretchAndRollButStillFaceTheCamera(Surface.Alpha mode) {
    Material red = flat(1, 0, 1, mode);
    renderer.setLayers(
        Layer.billboards(red).bind(Slot.SCALE, Scale.class).without(Roll.class),
        Layer.billboards(red).bind(Slot.SCALE, Scale.class).bind(Slot.ROTATION, Roll.class));
    world.spawn(new Position(-4, 4, 0), new Scale(3, 1, 1), new Sprite(2));
    world.spawn(new Position(4, 4, 0), new Scale(6, 2, 1), new Roll((float) Math.PI / 2));
    long turned =
        world.spawn(
            new Position(0, -4, 0), Scale.of(2), Rotation.about(0, 1, 0, 1.5f), new Hidden());
    world.hierarchy().spawnChild(turned, new Position(0, 0, 0), new Scale(3, 1, 1));
    Transforms.update(world);
    Picture picture = fixture.shoot();
    assertShows(picture, -6.8, 4, 0xFF0000);
    assertShows(picture, 4, 6.8, 0xFF0000);
    assertShows(picture, 2.8, -4, 0xFF0000);
    assertThat(count(picture, rgb -> rgb != 0)).isEqualTo(3 * 24 * 8);
  }

  @Test
  void aGlowStretchesIfItsScaleIsBound() {
    renderer.setLayers(Layer.sprites().bind(Slot.SCALE, Scale.class));
    world.spawn(new Position(0, 0, 0), new Scale(12, 2, 1));
    Picture picture = fixture.shoot();
    assertThat(at(picture, 3, 0)).isNotZero();
    assertThat(at(picture, 0, 1.5)).isZero();
  }

  @Test
  void aSlotThatALayerCannotHonourIsRefusedAtOnce() {
    assertThatThrownBy(() -> Layer.billboards(Material.OWN).bind(Slot.MESH, Mesh.class))
        .hasMessageContainingAll("E711", "billboards cannot honour MESH", "MATERIAL");
    assertThatThrownBy(() -> Layer.sprites().bind(Slot.MATERIAL, Material.class))
        .hasMessageContaining("sprites cannot honour MATERIAL");
    assertThatThrownBy(() -> Layer.points().bind(Slot.SIZE, Sprite.class))
        .hasMessageContaining("points cannot honour SIZE");
    assertThatThrownBy(() -> Layer.meshes().bind(Slot.LINE, Line.class))
        .hasMessageContaining("meshes cannot honour LINE");
    assertThatThrownBy(() -> Layer.points().bindOptional(Slot.POSITION, Line.class))
        .hasMessageContaining("cannot be optional");
    assertThatThrownBy(() -> Layer.lines().sortByY()).hasMessageContaining("cannot be sorted");
    assertThatThrownBy(() -> Layer.images().breakAt(1)).hasMessageContaining("Only trails");
  }
}
