package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.gatun.component.ComponentType;
import dev.gatun.memory.Layout;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Camera;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Sprite;
import dev.gatun.render.view.Overlay;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RendererTest {
  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "STAGED"})
  void picksTheNearestEntityOfAnyKind(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      World world = fixture.world;
      Renderer renderer = fixture.renderer;
      world.spawnMany(40_000, List.of(new Position(50, 0, 0), Mesh.CUBE));
      long wall = world.spawn(new Position(-4, 0, 0), Mesh.CUBE, Scale.of(4));
      long front = world.spawn(new Position(-4, 1, 4), Mesh.SPHERE);
      world.spawn(new Position(-4, -1, -4), Mesh.CUBE);
      long glow = world.spawn(new Position(4, 4, 0), new Sprite(2));
      long point = world.spawn(new Position(4.1f, -4.1f, 0));

      assertThat(renderer.pick(16, 28)).hasValue(front);
      assertThat(renderer.pick(16, 36)).hasValue(wall);
      assertThat(renderer.pick(48, 16)).hasValue(glow);
      assertThat(renderer.pick(48.9f, 48.9f)).hasValue(point);
      assertThat(renderer.pick(32, 60)).isEmpty();
      assertThat(renderer.pick(30, 60, -100, -100)).containsExactlyInAnyOrder(wall, front);
      assertThat(renderer.pick(0, 0, 1e9f, 1e9f))
          .containsExactlyInAnyOrder(wall, front, glow, point);
      for (float outside : new float[] {-0.5f, SIDE, Float.NaN}) {
        assertThat(renderer.pick(outside, 0, outside, SIDE)).isEmpty();
      }
      world.despawn(front);
      assertThat(renderer.pick(16, 28)).hasValue(wall);
    }
  }

  @Test
  void aCameraEntitySetsTheView() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.spawn(new Position(0, 0, -5), Mesh.CUBE, fixture.unlit());
      fixture.world.spawn(Camera.standard(), new Hidden());
      long camera =
          fixture.world.spawn(
              Camera.orthographic(16, 0, 50), new Position(20, 2, 0), Rotation.facing(-1, 0, 0));
      Picture picture = fixture.shoot();
      assertShows(picture, 5, -2, 0xFFFFFF);
      assertThat(count(picture, rgb -> rgb != 0)).isEqualTo(16);
      fixture.world.set(camera, Camera.perspective((float) Math.PI / 2, 1, 50));
      assertShows(fixture.shoot(), 2, -0.8, 0xFFFFFF);
    }
  }

  @Test
  void drawsAtAstronomicalScales() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.renderer.view().perspective(Math.PI / 2, 1, 2).frame(0, 0, 0, 1e21);
      fixture.world.spawn(new Position((float) (Math.sqrt(2) * 0.5e21), 0, 0), new Sprite(1e21f));
      assertShows(fixture.shoot(), 4, 0, 0xFFFFFF);
    }
  }

  @Test
  void theOverlayBlendsOverOneFrame() {
    try (RenderFixture fixture = new RenderFixture()) {
      Overlay overlay = fixture.world.resource(Overlay.class);
      fixture.renderer.setBackground(Color.of(0, 0, 1));
      overlay.rectangle(2, 2, 10, 5, 0xFFC08040);
      overlay.rectangle(40, 10, -10, -5, 0x80FF0000);
      overlay.text(2, 20, "Hi\u00e9\nI", 0xFF00FF00);
      Picture picture = fixture.shoot();
      assertThat(count(picture, rgb -> rgb == picture.rgb(2, 2))).isEqualTo(50);
      assertClose(picture.rgb(2, 2), 0xC08040, 1);
      assertClose(picture.rgb(35, 7), 0xBC00BB, 2);
      assertThat(picture.rgb(2, 23)).as("the stem of the H").isEqualTo(0x00FF00);
      assertThat(count(picture, rgb -> rgb == 0x00FF00)).isBetween(40L, 80L);
      assertThat(count(fixture.shoot(), rgb -> rgb != 0x0000FF)).isZero();
    }
  }

  @Test
  void aScreenshotSurvivesBeingSaved(@TempDir Path folder) {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.spawn(new Position(0, 0, 0), new Sprite(9));
      Picture picture = fixture.renderer.screenshot();
      assertShows(picture, 0, 0, 0xFFFFFF);
      assertThat(fixture.renderer.stats().entities()).isEqualTo(1);
      Path file = folder.resolve("new folder/shot.png");
      picture.write(file);
      assertSame(Picture.read(file), picture);
      assertThatThrownBy(() -> picture.write(folder))
          .hasMessageContainingAll("E716", folder.toString());
      assertThatThrownBy(() -> Picture.decode(ByteBuffer.allocate(0), "x.png"))
          .hasMessageContainingAll("E716", "x.png");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IMPORT", "COPY"})
  void aSteadyFrameAllocatesNothingForEachChunk(String transfer) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      fixture.world.spawnMany(100, List.of(new Position(50, 0, 0), Mesh.CUBE));
      fixture.world.spawn(new DirectionalLight(0, -1, 0, 1, 1, 1, 10));
      spawnTables(fixture.world, 0, 1);
      // What a frame allocates at all depends on the device.
      long withFewChunks = leastAllocatedInAFrame(fixture);
      spawnTables(fixture.world, 1, 201);
      assertThat(leastAllocatedInAFrame(fixture) - withFewChunks).isLessThan(200 * 4);
      assertThat(fixture.renderer.stats().chunks()).isGreaterThan(200);
      if (fixture.renderer.isSoftware()) {
        assertThat(leastAllocatedInAFrame(fixture)).isLessThan(4096);
      }
    }
  }

  private static void spawnTables(World world, int from, int to) {
    for (int table = from; table < to; table++) {
      world.spawn(
          new Position(50, 0, 0), ComponentType.builder("Tag" + table, Layout.EMPTY).build());
    }
  }

  private static long leastAllocatedInAFrame(RenderFixture fixture) {
    Query<Row> all = fixture.world.query(QuerySpec.builder().write(Position.class).build());
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int frame = 0; frame < 20; frame++) {
      all.forEachChunk(_ -> {});
      long before = threads.getCurrentThreadAllocatedBytes();
      fixture.renderer.render();
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }

  /** NVIDIA's driver fails once it has been unloaded a few dozen times. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void theDriverStaysLoadedAfterTheLastRendererHasClosed() throws Exception {
    assertThat(Subprocess.output(Subprocess.of(Reopening.class))).contains("unloaded: []");
  }

  static final class Reopening {
    static void main() throws IOException {
      Set<String> loaded;
      try (World world = World.create();
          Renderer _ = Renderer.builder(world).size(8, 8).build()) {
        loaded = libraries();
      }
      loaded.removeAll(libraries());
      System.out.println("unloaded: " + loaded);
    }

    private static Set<String> libraries() throws IOException {
      return Files.readAllLines(Path.of("/proc/self/maps")).stream()
          .filter(line -> line.contains("/libvulkan_") || line.contains("_nvidia.so"))
          .map(line -> line.substring(line.lastIndexOf('/')))
          .collect(Collectors.toCollection(HashSet::new));
    }
  }

  @Test
  void runningOutOfGpuMemoryIsAClearErrorThatCanBeRecoveredFrom() {
    try (RenderFixture fixture =
        new RenderFixture(options -> options.memoryBudget(16 << 20).transfer(Transfer.COPY))) {
      fixture.world.spawn(new Position(0, 0, 0), Mesh.CUBE, fixture.unlit());
      fixture.renderer.view().resize(4000, 4000);
      assertThatThrownBy(fixture.renderer::render).hasMessageContainingAll("E706", "GPU memory");
      fixture.renderer.view().resize(SIDE, SIDE);
      assertShows(fixture.shoot(), 0, 0, 0xFFFFFF);
    }
    try (World world = World.create()) {
      assertThatThrownBy(() -> Renderer.builder(world).memoryBudget(1 << 19).build())
          .hasMessageStartingWith("E706");
    }
  }

  @Test
  void choosesADeviceByName() {
    String name = Renderer.devices().getFirst();
    try (RenderFixture fixture =
        new RenderFixture(options -> options.device(name.toUpperCase(Locale.ROOT)))) {
      assertThat(fixture.renderer.device()).isEqualTo(name);
      assertThatThrownBy(() -> Renderer.builder(fixture.world).device("abacus").build())
          .hasMessageContainingAll("E702", "abacus", name);
    }
  }

  @Test
  void refusesAnotherThreadAndImpossibleSizes() {
    try (RenderFixture fixture = new RenderFixture()) {
      assertThatThrownBy(CompletableFuture.runAsync(fixture.renderer::render)::join)
          .hasMessageContaining("E710");
      assertThatThrownBy(() -> Renderer.builder(fixture.world).size(0, 5))
          .hasMessageContainingAll("E717", "width is 0");
      fixture.renderer.view().resize(100_000, 1);
      assertThatThrownBy(fixture.renderer::render).hasMessageContainingAll("E718", "100000x1");
      assertThatThrownBy(() -> fixture.renderer.view().resize(0, 1)).hasMessageStartingWith("E717");
    }
  }
}
