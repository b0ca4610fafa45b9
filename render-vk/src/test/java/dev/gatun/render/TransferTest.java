package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.component.Component;
import dev.gatun.component.Length;
import dev.gatun.error.GatunException;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Sprite;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTest {
  @Component
  @SuppressWarnings("ArrayRecordComponent")
  record Ballast(@Length(200) float[] load) {}

  private static Picture crowd(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      var random = new SplittableRandom(7);
      for (int i = 0; i < 20_000; i++) {
        var at =
            new Position(random.nextFloat(-8, 8), random.nextFloat(-8, 8), random.nextFloat(-8, 8));
        Record look = i % 100 == 0 ? new Mesh(random.nextInt(5)) : new Sprite(0.3f);
        fixture.world.spawn(at, look, Color.srgb(random.nextInt()));
      }
      Picture picture = fixture.shoot();
      assertThat(fixture.renderer.stats().entities()).isEqualTo(20_000);
      assertThat(fixture.renderer.stats().bytesCopied())
          .isEqualTo(transfer.equals("IMPORT") ? 0 : 20_000 * 32);
      return picture;
    }
  }

  @Test
  void allPathsGiveTheSamePixelsAndImportCopiesNothing() {
    Picture imported = crowd("IMPORT");
    assertThat(count(imported, rgb -> rgb != 0)).isGreaterThan(4000);
    assertSame(crowd("COPY"), imported);
    assertSame(crowd("STAGED"), imported);
  }

  @Test
  void copiesOnlyChangedColumnsOfChangedChunks() {
    try (RenderFixture fixture = RenderFixture.with("COPY")) {
      long first = fixture.world.spawn(new Position(0, 0, 0), Color.white());
      fixture.world.spawn(new Position(1, 0, 0), Color.white());
      fixture.world.spawn(new Position(2, 0, 0), Color.white(), new Sprite(1));
      fixture.renderer.render();
      fixture.renderer.render();
      assertThat(fixture.renderer.stats().bytesCopied()).isZero();
      fixture.world.set(first, new Position(3, 0, 0));
      fixture.renderer.render();
      assertThat(fixture.renderer.stats().bytesCopied()).isEqualTo(2 * 3 * Float.BYTES);
    }
  }

  /**
   * A grid of cells shows at most one entity each; crowds outside the view churn chunks and slabs.
   */
  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY", "STAGED"})
  void thePictureStaysRightAsTheWorldGrowsAndShrinks(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      World world = fixture.world;
      fixture.renderer.setLayers(
          Layer.meshes().with(Mesh.class).material(fixture.unlit()),
          Layer.billboards(Material.OWN).without(Mesh.class));
      var random = new SplittableRandom(11);
      long[] cells = new long[64];
      int[] colors = new int[64];
      List<Long> crowd = new ArrayList<>();
      for (int frame = 0; frame < 24; frame++) {
        if (frame % 8 == 7) {
          crowd.forEach(world::despawn);
          crowd.clear();
          world.memory().trim();
        }
        for (int step = 0; step < 2000; step++) {
          int cell = step % 50 == 0 ? random.nextInt(64) : -1;
          if (cell >= 0 && cells[cell] != 0) {
            colors[cell] = random.nextBoolean() ? 0 : random.nextInt(1, 1 << 24);
            world.set(cells[cell], Color.srgb(colors[cell]));
            if (colors[cell] == 0) {
              world.set(cells[cell], Color.white());
              world.despawn(cells[cell]);
              cells[cell] = 0;
            }
            continue;
          }
          int rgb = random.nextInt(1, 1 << 24);
          var at =
              cell < 0
                  ? new Position(50, 0, 0)
                  : new Position(cell % 8 * 2 - 7, (cell >> 3) * 2 - 7, 0);
          long entity =
              world.spawn(
                  at,
                  Color.srgb(rgb),
                  random.nextBoolean() ? Mesh.CUBE : new Ballast(new float[200]));
          if (cell < 0) {
            crowd.add(entity);
          } else {
            cells[cell] = entity;
            colors[cell] = rgb;
          }
        }
        Picture picture = fixture.shoot();
        for (int cell = 0; cell < 64; cell++) {
          assertShows(picture, cell % 8 * 2 - 7, (cell >> 3) * 2 - 7, colors[cell]);
        }
        // Leaves a frame in flight for the next changes to run into.
        fixture.renderer.render();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void aWriteJustAfterRenderingDoesNotShowInThatFrame(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      busyScene(fixture);
      long last = fixture.world.spawn(new Position(0, 0, 0), new Sprite(8), Color.of(1, 0, 0));
      fixture.renderer.render();
      fixture.world.set(last, Color.of(0, 1, 0));
      assertShows(fixture.renderer.screenshot(), 0, 0, 0xFF0000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void theWorldCanCloseFirstWhileTheGpuIsReadingIt(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      busyScene(fixture);
      fixture.renderer.render();
      fixture.world.close();
      assertThatThrownBy(fixture.renderer::render)
          .isInstanceOf(GatunException.class)
          .hasMessageContaining("closed");
      assertThat(fixture.renderer.screenshot().width()).isEqualTo(SIDE);
    }
  }

  @Test
  void theRendererCanCloseFirstAndAnotherTakeOver() {
    try (RenderFixture fixture = RenderFixture.with("IMPORT")) {
      long entity = fixture.world.spawn(new Position(0, 0, 0));
      fixture.renderer.render();
      fixture.renderer.close();
      assertThatThrownBy(fixture.renderer::render).hasMessageStartingWith("E709");
      fixture.world.set(entity, new Position(1, 0, 0));
      try (Renderer next =
          Renderer.builder(fixture.world)
              .size(SIDE, SIDE)
              .samples(1)
              .transfer(Transfer.IMPORT)
              .build()) {
        next.render();
        assertThat(next.transfer()).isEqualTo(Transfer.IMPORT);
        assertThat(count(next.screenshot(), rgb -> rgb != 0)).isEqualTo(1);
      }
    }
  }

  @Test
  void autoImportsOnASoftwareDriver() {
    try (RenderFixture fixture = RenderFixture.with("AUTO")) {
      assumeTrue(fixture.renderer.isSoftware(), "a GPU may have memory of its own");
      fixture.world.spawn(new Position(0, 0, 0));
      fixture.renderer.render();
      assertThat(fixture.renderer.transfer()).isEqualTo(Transfer.IMPORT);
    }
  }

  private static void busyScene(RenderFixture fixture) {
    for (int i = 0; i < 30_000; i++) {
      fixture.world.spawn(new Position(50, 0, 0), new Sprite(1), Color.white());
    }
  }
}
