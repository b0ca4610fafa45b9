package dev.gatun.persist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.persist.Samples.Author;
import dev.gatun.persist.Samples.Notes;
import dev.gatun.persist.Samples.Position;
import dev.gatun.state.Codec;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicSaveTest {
  @AutoClose private final World earlier = Samples.everything();
  @TempDir private Path folder;
  private Path file;

  @BeforeEach
  void save() {
    file = folder.resolve("world.gatun");
    SaveFile.save(earlier, file);
  }

  @Test
  void aKilledSaveLeavesTheEarlierFile() throws Exception {
    Process process = Jvm.start(List.of(), AtomicSaveTest.class, file, "stall");
    try {
      assertThat(process.inputReader().readLine()).isEqualTo("stalled");
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(others())
        .singleElement()
        .satisfies(temporary -> assertThat(Files.size(temporary)).isGreaterThan(1 << 20));
    assertEarlierFileLoads();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aWriteThatRunsOutOfRoomLeavesTheEarlierFile() throws Exception {
    Process process =
        Jvm.start(
            List.of("sh", "-c", "ulimit -f 1000 && exec \"$@\"", "sh"),
            AtomicSaveTest.class,
            file,
            "finish");
    assertThat(Jvm.outputOf(process)).contains("E821: Cannot write " + file);
    assertThat(others()).isEmpty();
    assertEarlierFileLoads();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksAndPermissionsAreKept() throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    earlier.spawn();
    SaveFile.save(earlier, link);
    assertThat(link).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertEarlierFileLoads();
  }

  /** Saves a large world. Heap components come last, so their codec can stop it in mid-file. */
  public static void main(String[] arguments) {
    World world = World.create();
    world.spawnMany(200_000, List.of(new Position(1, 2, 3)));
    world.spawn(new Notes(List.of(), new Author(0)));
    world.setCodec(
        Notes.class,
        new Codec<>() {
          @Override
          public void write(Notes value, DataOutput out) {
            IO.println("stalled");
            while (arguments[1].equals("stall")) {
              LockSupport.park();
            }
          }

          @Override
          public Notes read(DataInput in) {
            throw new AssertionError("Nothing is read");
          }
        });
    SaveFile.save(world, Path.of(arguments[0]));
  }

  private List<Path> others() throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(path -> !path.equals(file)).toList();
    }
  }

  private void assertEarlierFileLoads() {
    try (World world = Samples.newWorld()) {
      SaveFile.load(world, file);
      assertThat(world.stateHash()).isEqualTo(earlier.stateHash());
    }
  }
}
