package dev.gatun.hardening.limits;

import static dev.gatun.hardening.limits.Refusals.assertRefused;
import static dev.gatun.render.error.RenderError.BAD_MODEL;
import static dev.gatun.render.error.RenderError.RENDER_LIMIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.demo.bodies.BodyFile;
import dev.gatun.error.MemoryError;
import dev.gatun.persist.SceneFile;
import dev.gatun.persist.error.FileError;
import dev.gatun.render.asset.Model;
import dev.gatun.render.gltf.Gltf;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test reaches a limit and then passes it, in a small heap. */
class FileLimitsTest {
  private static final String HEADER = "x,y,vx,vy,mass,notes\n";
  private static final String BODY = "1,2,3,4,5,";

  @AutoClose private final World world = World.create();
  @TempDir Path folder;

  @Test
  void bodies() throws IOException {
    String most = HEADER + (BODY + "\n").repeat(BodyFile.MAX_BODIES);
    assertThat(bodiesIn(most)).isEqualTo(BodyFile.MAX_BODIES);
    assertThatThrownBy(() -> bodiesIn(most + BODY))
        .hasMessageContaining("line 250002: more than 250000");
  }

  @Test
  void linesOfAFileOfBodies() throws IOException {
    String longest = HEADER + BODY + "n".repeat(100_000 - BODY.length());
    assertThat(bodiesIn(longest)).isOne();
    assertThatThrownBy(() -> bodiesIn(longest + "n")).hasMessageContaining("limit of 100000");
    assertThat(bodiesIn("A title\n".repeat(200) + HEADER + BODY)).isOne();
    assertThatThrownBy(() -> bodiesIn("A title\n".repeat(201) + HEADER + BODY))
        .hasMessageContaining("200");
  }

  @Test
  void bytesOfAScene() {
    assertRefused(
        FileError.BAD_SCENE,
        ":1:",
        () -> SceneFile.load(world, sized("{\"entities\": [", 256 << 20)));
    assertRefused(
        FileError.SCENE_TOO_LARGE,
        "256 MiB",
        () -> SceneFile.load(world, sized("{", (256 << 20) + 1)));
  }

  @Test
  void levelsOfChildrenInAScene() throws IOException {
    assertThat(SceneFile.load(world, children(104)).entities()).hasSize(104);
    assertRefused(FileError.BAD_SCENE, "\"parent\"", () -> SceneFile.load(world, children(105)));
  }

  @Test
  void bytesOfAModel() {
    assertRefused(MemoryError.OUT_OF_MEMORY, "-Xmx", () -> Gltf.read(sized("{", 1L << 30)));
    assertRefused(RENDER_LIMIT, 1 << 30, () -> Gltf.read(sized("{", (1L << 30) + 1)));
  }

  @Test
  void elementsOfAModel() throws IOException {
    String points =
        """
        "buffers": [{"byteLength": 3, "uri": "data:application/octet-stream;base64,AAAA"}],
        "bufferViews": [{"buffer": 0, "byteLength": 3}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 1},
          {%s "componentType": 5121, "type": "SCALAR", "count": %s}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 0}]}],
        "nodes": [{"mesh": 0}]
        """;
    Model most = model(points.formatted("", 10_000_000));
    assertThat(most.nodes().getLast().parts().getFirst().geometry().indices().length)
        .isEqualTo(10_000_000);
    assertRefused(RENDER_LIMIT, 10_000_000, () -> model(points.formatted("", 10_000_001)));

    // At the limit, the buffer is what falls short.
    String backed = "\"bufferView\": 0,";
    assertRefused(BAD_MODEL, "buffer view", () -> model(points.formatted(backed, 99_999_999)));
    assertRefused(RENDER_LIMIT, 100_000_000, () -> model(points.formatted(backed, 100_000_000)));
  }

  @Test
  void partsOfAModel() throws IOException {
    String parts =
        """
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3}],
        "meshes": [{"primitives": [%s]}], "nodes": [%s]
        """;
    String mesh = times(1000, "{\"attributes\": {\"POSITION\": 0}}");
    assertThat(model(parts.formatted(mesh, times(1000, "{\"mesh\": 0}"))).nodes().getLast().parts())
        .hasSize(1000);
    assertRefused(
        RENDER_LIMIT, 1_000_000, () -> model(parts.formatted(mesh, times(1001, "{\"mesh\": 0}"))));
  }

  private static String times(int count, String element) {
    return String.join(",", Collections.nCopies(count, element));
  }

  private Model model(String members) throws IOException {
    return Gltf.read(write("{\"asset\": {\"version\": \"2.0\"}, " + members + "}"));
  }

  private Path children(int levels) throws IOException {
    return write("{\"entities\": [" + "{\"children\": [".repeat(levels) + "]}".repeat(levels + 1));
  }

  private int bodiesIn(String text) throws IOException {
    return BodyFile.read(write(text)).bodies().size();
  }

  /** The rest of the file is zeros, which take no room on the disk. */
  private Path sized(String start, long bytes) throws IOException {
    Path file = write(start);
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(bytes);
    }
    return file;
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("input"), text);
  }
}
