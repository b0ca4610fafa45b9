package dev.gatun.render;

import static dev.gatun.render.LatticeLayerTest.heat;
import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.lattice.Lattice;
import dev.gatun.render.LatticeLayer.Axis;
import dev.gatun.render.LatticeLayerTest.Heat;
import dev.gatun.render.asset.Picture;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.space.Space;
import dev.gatun.system.EachCell;
import dev.gatun.world.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a lattice's memory reaches the GPU, through all that can happen to it. */
class LatticeTransferTest {
  private static final int WHITE = 0xFFFFFF;

  @EachCell
  static void invert(HeatMut heat) {
    heat.value(1 - heat.value());
  }

  private static void createWhite(World world, Space space) {
    world.createLattice(Heat.class, space).fill(_ -> new Heat(1));
  }

  private static long whiteCells(RenderFixture fixture) {
    return count(fixture.shoot(), rgb -> rgb == WHITE) / 16;
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY", "STAGED"})
  void followsWritesRestoresAndRemovals(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      World world = fixture.world;
      Renderer renderer = fixture.renderer;
      renderer.setLattices(heat());
      try (Snapshot none = Snapshot.of(world)) {
        assertThat(whiteCells(fixture)).isZero();
        createWhite(world, Space.walled(3, 2));
        assertThat(whiteCells(fixture)).isEqualTo(6);
        long bytes = transfer.equals("IMPORT") ? 0 : 6 * Float.BYTES;
        assertThat(renderer.stats().bytesCopied()).isEqualTo(bytes);
        renderer.setLattices(heat(), heat().smooth());
        assertThat(whiteCells(fixture)).isEqualTo(6);
        assertThat(renderer.stats().bytesCopied()).isZero();

        try (Snapshot six = Snapshot.of(world)) {
          renderer.setLattices(heat(), heat());
          world.lattice(Heat.class).set(4, new Heat(0));
          assertThat(whiteCells(fixture)).isEqualTo(5);
          assertThat(renderer.stats().bytesCopied()).as("once for both layers").isEqualTo(bytes);
          six.restore(world);
          assertThat(whiteCells(fixture)).isEqualTo(6);

          // Each of these frees the slab that a frame in flight reads.
          renderer.render();
          world.removeLattice(Heat.class);
          assertThat(whiteCells(fixture)).isZero();
          createWhite(world, Space.periodic(7, 5));
          assertThat(whiteCells(fixture)).isEqualTo(35);
          renderer.render();
          six.restore(world);
          assertThat(whiteCells(fixture)).isEqualTo(6);
          renderer.render();
          none.restore(world);
          assertThat(whiteCells(fixture)).isZero();
        }
      }
      createWhite(world, Space.walled(1000, 1000));
      renderer.render();
      world.close();
      assertThat(count(renderer.screenshot(), rgb -> rgb == WHITE)).isEqualTo(SIDE * SIDE / 4);
    }
  }

  @Test
  void aWriteWaitsForTheFrameThatReadsInPlace() {
    try (RenderFixture fixture =
            new RenderFixture(options -> options.size(512, 512).transfer(Transfer.IMPORT));
        Schedule schedule =
            Schedule.builder(fixture.world).add(LatticeTransferTestSystems.INVERT).build()) {
      createWhite(fixture.world, Space.walled(512, 512));
      fixture.renderer.setLattices(heat().at(-8, -8, 0).size(16, 16));
      for (int frame = 0; frame < 6; frame++) {
        fixture.renderer.render();
        schedule.tick(1);
        int expected = frame % 2 == 0 ? WHITE : 0;
        assertThat(count(fixture.renderer.screenshot(), rgb -> rgb != expected)).isZero();
      }
      fixture.renderer.render();
      fixture.renderer.close();
      schedule.tick(1);
      assertThat(fixture.world.lattice(Heat.class).get(0)).isEqualTo(new Heat(0));
    }
  }

  @Test
  void rendersAsASystem() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.createLattice(Heat.class, Space.walled(2, 2));
      SystemSpec stale = fixture.renderer.system();
      fixture.renderer.setLattices(heat());
      try (Schedule schedule = Schedule.builder(fixture.world).add(stale).build()) {
        assertThatThrownBy(() -> schedule.tick(1)).hasMessageContaining("a new Renderer.system()");
      }
      try (Schedule schedule =
          Schedule.builder(fixture.world)
              .threads(2)
              .add(fixture.renderer.system())
              .add(LatticeTransferTestSystems.INVERT)
              .build()) {
        schedule.tick(1);
        assertShows(fixture.renderer.screenshot(), 1, 1, WHITE);
        schedule.tick(1);
        assertShows(fixture.renderer.screenshot(), 1, 1, 0);
      }
    }
  }

  @Test
  void copiesOnlyTheDrawnPlane() {
    try (RenderFixture fixture = RenderFixture.with("COPY")) {
      createWhite(fixture.world, Space.walled(8, 8, 100));
      fixture.renderer.setLattices(heat().plane(Axis.Z, 5));
      assertThat(whiteCells(fixture)).isEqualTo(64);
      assertThat(fixture.renderer.stats().bytesCopied()).isEqualTo(64 * Float.BYTES);
    }
  }

  /** The lattice takes 140 MiB, and lavapipe's shaders reach 128. */
  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void drawsALatticeThatNoOneBufferReaches(String transfer) {
    int width = 1 << 20;
    int height = 35;
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      Lattice.Mut<Heat> lattice =
          fixture.world.createLattice(Heat.class, Space.walled(width, height));
      for (int cell = 0; cell < 4 * height; cell++) {
        int row = cell / 4;
        lattice.set(row * width + cell % 4, new Heat(row + 0.5f));
      }
      fixture.renderer.setLattices(heat().range(0, height).smooth().at(0, -8, 0).size(width, 16));
      Picture picture = fixture.shoot();
      for (int y = 1; y < SIDE - 1; y++) {
        assertClose(
            picture.rgb(SIDE / 2 + 4, y), Math.round(255 * (SIDE - y - 0.5f) / SIDE) * 0x010101, 1);
      }
    }
  }
}
