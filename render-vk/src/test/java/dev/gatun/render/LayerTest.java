package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.component.Component;
import dev.gatun.component.Length;
import dev.gatun.memory.Storage;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.component.Line;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Slot;
import dev.gatun.render.component.Sprite;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix3x2f;
import org.joml.Vector3f;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayerTest {
  @Component
  record Body(int id, double x, double y, float angle, float size, int rgb) {}

  @Component(storage = Storage.PACKED)
  record Packed(byte red, byte green, byte blue, Vector3f at, short shape) {}

  enum Mood {
    CALM,
    ANGRY
  }

  @Component
  @SuppressWarnings("ArrayRecordComponent")
  record Mixed(
      boolean on, byte small, char letter, Mood mood, long big, @Length(3) float[] weights) {}

  @Component
  record Velocity(float x, float y, float z) {}

  @Component
  record Marked() {}

  @Component(storage = Storage.SPARSE)
  record Rare(float value) {}

  @AutoClose private final RenderFixture fixture = new RenderFixture();
  private final World world = fixture.world;
  private final Renderer renderer = fixture.renderer;

  @Test
  void aPositionAloneIsAWhitePoint() {
    world.spawn(new Position(1.1f, 2.1f, 0));
    world.spawn(new Position(-3.1f, 2.1f, 0), new Hidden());
    Picture picture = fixture.shoot();
    assertShows(picture, 1.1, 2.1, 0xFFFFFF);
    assertThat(count(picture, rgb -> rgb != 0)).isEqualTo(1);
  }

  @Test
  void linesTurnAndStretchWithTheirEntity() {
    world.spawn(
        new Position(0.1f, 0, 0),
        new Line(1, 0, 0),
        Scale.of(5),
        Rotation.about(0, 0, 1, (float) Math.PI / 2),
        Color.srgb(0x3080C0));
    Picture picture = fixture.shoot();
    assertShows(picture, 0.1, 4, 0x3080C0);
    assertThat(count(picture, rgb -> rgb != 0)).isBetween(19L, 21L);
  }

  @Test
  void spritesAddUpAndHideBehindMeshes() {
    world.spawn(new Position(0, 0, 0), new Sprite(12), Color.of(1, 0, 0));
    world.spawn(new Position(0, 0, -1), new Sprite(12), Color.of(0, 0, 1));
    world.spawn(new Position(2, 0, 3), Mesh.CUBE, fixture.unlit(), Color.of(0, 1, 0));
    Picture picture = fixture.shoot();
    assertShows(picture, 0, 0, 0xFF00FF);
    assertShows(picture, 2, 0, 0x00FF00);
    assertShows(picture, 5, 5, 0);
  }

  @Test
  void aSpriteSmallerThanAPixelKeepsItsLight() {
    // A glow of radius r holds pi r^2 / 4 of its peak; here r is 0.2 pixels.
    long star = world.spawn(new Position(0, 0, 0), new Sprite(0.1f), Color.of(20, 0, 0));
    for (float x = 0; x < 0.25f; x += 0.05f) {
      world.set(star, new Position(x, x / 2, 0));
      Picture picture = fixture.shoot();
      double light =
          IntStream.range(0, SIDE * SIDE)
              .mapToDouble(i -> Color.srgb(picture.rgb(i % SIDE, i / SIDE)).red())
              .sum();
      assertThat(light).isCloseTo(20 * Math.PI * 0.04 / 4, within(0.05));
    }
  }

  @Test
  void billboardsShowTheirPictureUprightWithHoles() {
    var quarters = new Picture(2, 2, HexFormat.of().parseHex("ff0000ff00ff00ff0000ffffffffff00"));
    var crisp =
        new Texture(quarters, 0, new Matrix3x2f(), Texture.Wrap.CLAMP, Texture.Wrap.CLAMP, false);
    Material material =
        renderer
            .assets()
            .material(Surface.builder().texture(Surface.Channel.BASE_COLOR, crisp).build());
    renderer.setLayers(Layer.billboards(material).size(8));
    world.spawn(new Position(0, 0, 0));
    Picture picture = fixture.shoot();
    assertShows(picture, -2, 2, 0xFF0000);
    assertShows(picture, 2, 2, 0x00FF00);
    assertShows(picture, -2, -2, 0x0000FF);
    assertShows(picture, 2, -2, 0);
  }

  @Test
  void bindsSplitDoublesAnAngleAndAnIntColour() {
    renderer.setLayers(
        Layer.meshes()
            .material(fixture.unlit())
            .bind(Slot.POSITION, Body.class, "x", "y")
            .bind(Slot.ROTATION, Body.class, "angle")
            .bind(Slot.SCALE, Body.class, "size")
            .bind(Slot.COLOR, Body.class, "rgb"));
    world.spawn(new Body(1, 1e300, 0, 0, 1, 0xFFFFFF));
    world.spawn(new Body(2, -3.5, 2.25, (float) Math.PI / 4, 4, 0xC06020));
    Picture picture = fixture.shoot();
    assertShows(picture, -3.5 + 2.4, 2.25, 0xC06020);
    assertShows(picture, -3.5 + 1.8, 2.25 + 1.8, 0);
  }

  @Test
  void bindsPackedBytesShortsAndNestedVectors() {
    renderer.setLayers(
        Layer.meshes()
            .material(fixture.unlit())
            .bind(Slot.POSITION, Packed.class, "at")
            .bind(Slot.COLOR, Packed.class, "red", "green", "blue")
            .bind(Slot.MESH, Packed.class, "shape"));
    world.spawn(
        new Packed((byte) 0xF0, (byte) 0x80, (byte) 0x10, new Vector3f(-4, 0, 0), (short) 0),
        Scale.of(4));
    world.spawn(
        new Packed((byte) 0x10, (byte) 0x20, (byte) 0x90, new Vector3f(4, 0, 0), (short) 1),
        Scale.of(4));
    Picture picture = fixture.shoot();
    assertShows(picture, -5.8, 1.8, 0xF08010);
    assertShows(picture, 4, 0, 0x102090);
    assertShows(picture, 5.8, 1.8, 0);
  }

  @Test
  void aShaderColoursByAnyComponent() {
    String source =
        "void shade(inout Entity e) { e.color.rgb = has_Marked() ? vec3(1) : get_Velocity(); }";
    world.spawn(new Position(-4, 0, 0), new Velocity(1, 0, 1));
    world.spawn(new Position(4, 0, 0), new Velocity(0, 1, 0));
    world.spawn(new Position(0, 4, 0), new Marked());
    for (Layer layer :
        List.of(Layer.meshes().material(fixture.unlit()), Layer.billboards(Material.OWN))) {
      renderer.setLayers(layer.shader("speed.glsl", source).reads(Velocity.class, Marked.class));
      Picture picture = fixture.shoot();
      assertShows(picture, -4, 0, 0xFF00FF);
      assertShows(picture, 4, 0, 0x00FF00);
      assertShows(picture, 0, 4, 0xFFFFFF);
    }
  }

  @Test
  void accessorsReadEveryKindOfFieldAndClampIndices() {
    String source =
        """
        void shade(inout Entity e) {
          e.visible = Mixed_on() && Mixed_small() == -7 && Mixed_letter() == 0xFFEE && Mixed_mood() == 1
              && Mixed_big() == uvec2(5, 1) && Mixed_weights(1) == 2.0 && Mixed_weights(1 << 28) == 3.0;
        }
        """;
    renderer.setLayers(Layer.billboards(Material.OWN).shader("kinds", source).reads(Mixed.class));
    world.spawn(
        new Position(-4, 0, 0), new Mixed(false, (byte) 1, 'a', Mood.CALM, 0, new float[3]));
    world.spawn(
        new Position(4, 0, 0),
        new Mixed(
            true, (byte) -7, (char) 0xFFEE, Mood.ANGRY, (1L << 32) + 5, new float[] {1, 2, 3}));
    Picture picture = fixture.shoot();
    assertShows(picture, -4, 0, 0);
    assertShows(picture, 4, 0, 0xFFFFFF);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aShaderErrorGivesItsFileAndLineAndKeepsTheOldLayers(String encoding, @TempDir Path folder)
      throws IOException {
    String source =
        "\uFEFF// caf\u00e9\r\nvoid shade(inout Entity e) {\r\n  e.size = Velocity_w();\r\n}\r\n";
    Path file =
        Files.writeString(folder.resolve("it's $1.glsl"), source, Charset.forName(encoding));
    assertThatThrownBy(() -> renderer.setLayers(Layer.points().shader(file).reads(Velocity.class)))
        .hasMessageContainingAll("E712", file + ":3:", "Velocity_w");
    world.spawn(new Position(0.1f, 0.1f, 0));
    assertShows(fixture.shoot(), 0.1, 0.1, 0xFFFFFF);
  }

  @Test
  void refusesWhatCannotBeDrawn() {
    assertThatThrownBy(
            () -> renderer.setLayers(Layer.points().bind(Slot.POSITION, Body.class, "x", "q")))
        .hasMessageContainingAll("E711", "no field q", "double y");
    assertThatThrownBy(
            () -> renderer.setLayers(Layer.points().bind(Slot.POSITION, Body.class, "x", "size")))
        .hasMessageContainingAll("E711", "one type");
    assertThatThrownBy(() -> renderer.setLayers(Layer.sprites().bind(Slot.SIZE, Rare.class)))
        .hasMessageContainingAll("E711", "SPARSE");
    assertThatThrownBy(() -> renderer.setLayers(Layer.points().shader("empty.glsl", "")))
        .hasMessageContainingAll("E712", "empty.glsl must define");
  }
}
