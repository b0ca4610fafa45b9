package dev.gatun.render;

import static dev.gatun.render.RenderFixture.assertSame;
import static dev.gatun.render.RenderFixture.assertShows;
import static dev.gatun.render.RenderFixture.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpaqueQueueTest {
  private static Geometry square(float z) {
    return Geometry.of(
        Geometry.Topology.TRIANGLES,
        new float[] {0, 0, z, 1, 0, z, 0, 1, z, 1, 1, z},
        0,
        1,
        2,
        2,
        1,
        3);
  }

  @Test
  void ofCoplanarInstancesTheLastRowShowsInEveryFrame() {
    try (RenderFixture fixture = new RenderFixture()) {
      Mesh tile = fixture.renderer.assets().mesh(square(0), Surface.builder().unlit(true).build());
      var random = new SplittableRandom(1);
      int[] last = new int[256];
      for (int i = 0; i < 20_000; i++) {
        int cell = random.nextInt(last.length);
        last[cell] = random.nextInt(1 << 24);
        fixture.world.spawn(
            new Position(cell % 16 - 8, (cell >> 4) - 8, 0), tile, Color.srgb(last[cell]));
      }
      Picture picture = fixture.shoot();
      for (int cell = 0; cell < last.length; cell++) {
        assertShows(picture, cell % 16 - 7.5, (cell >> 4) - 7.5, last[cell]);
      }
      for (int frame = 0; frame < 3; frame++) {
        assertSame(fixture.shoot(), picture);
      }
    }
  }

  /** Few materials are drawn blindly; with many, the CPU asks which are in use. */
  @ParameterizedTest
  @ValueSource(ints = {20, 600})
  void anyMeshWearsAnyMaterial(int count) {
    try (RenderFixture fixture = new RenderFixture(options -> options.shadows(64))) {
      Assets assets = fixture.renderer.assets();
      var random = new SplittableRandom(count);
      int[] colors = random.ints(count, 0, 1 << 24).toArray();
      List<Mesh> meshes = new ArrayList<>();
      List<Material> materials = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        Color c = Color.srgb(colors[i]);
        Surface.Alpha alpha = i % 7 == 0 ? Surface.Alpha.BLEND : Surface.Alpha.OPAQUE;
        meshes.add(assets.mesh(square(i / 1000f)));
        materials.add(
            assets.material(
                Surface.builder()
                    .unlit(true)
                    .alpha(alpha)
                    .baseColor(c.red(), c.green(), c.blue(), 1)
                    .build()));
      }
      fixture.world.spawn(new DirectionalLight(0, -1, -1, 1, 1, 1, 50));
      int[] worn = random.ints(255, 0, count).toArray();
      long[] entities = new long[worn.length];
      for (int cell = 0; cell < worn.length; cell++) {
        int mirrored = random.nextInt(2);
        entities[cell] =
            fixture.world.spawn(
                new Position(cell % 16 - 8 + mirrored, (cell >> 4) - 8, 0),
                new Scale(1 - 2 * mirrored, 1, 1),
                meshes.get(random.nextInt(count)),
                materials.get(worn[cell]));
      }
      fixture.world.spawn(new Position(7.6f, 7.6f, 0));
      Picture picture = fixture.shoot();
      for (int cell = 0; cell < worn.length; cell++) {
        assertShows(picture, cell % 16 - 7.5, (cell >> 4) - 7.5, colors[worn[cell]]);
      }
      assertShows(picture, 7.6, 7.6, 0xFFFFFF);
      assertThat(fixture.renderer.visibleMeshes()).isEqualTo(worn.length);
      assertThat(fixture.renderer.pick(0, 4, 63, 63))
          .containsExactlyInAnyOrder(Arrays.copyOf(entities, 240));
    }
  }

  @Test
  void uploadsMayComeWhileAFrameIsInFlightAndOutgrowTheirBuffers() {
    try (RenderFixture fixture = new RenderFixture()) {
      Assets assets = fixture.renderer.assets();
      Surface unlit = Surface.builder().unlit(true).build();
      fixture.world.spawn(new Position(-4, 0, 0), assets.mesh(square(0), unlit));
      fixture.renderer.render();
      for (int i = 1; i <= 6; i++) {
        assets.mesh(Geometry.of(Geometry.Topology.POINTS, new float[3 * 30_000 * i], 0));
      }
      fixture.world.spawn(new Position(4, 0, 0), assets.mesh(square(1), unlit));
      assertThat(count(fixture.shoot(), rgb -> rgb == 0xFFFFFF)).isEqualTo(2 * 16);
    }
  }
}
