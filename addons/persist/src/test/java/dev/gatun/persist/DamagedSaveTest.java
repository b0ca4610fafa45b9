package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.persist.Samples.Frozen;
import dev.gatun.persist.Samples.Health;
import dev.gatun.persist.Samples.Position;
import dev.gatun.persist.error.FileError;
import dev.gatun.query.QuerySpec;
import dev.gatun.registry.Registry;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedSaveTest {
  private static final int HEADER = 24;
  private static final int CHECKSUM = 4;

  /** Below the size of a count, so that each is hit. */
  private static final int STEP = 3;

  @Test
  void damageIsRefusedUnderASmallHeap(@TempDir Path folder) throws Exception {
    Process process = Jvm.start(List.of(), DamagedSaveTest.class, folder);
    assertThat(Jvm.outputOf(process).strip()).endsWith("checked");
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void aNewerFormatSaysSo(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("save");
    try (World world = World.create()) {
      SaveFile.save(world, file);
      ByteBuffer save = bufferOf(Files.readAllBytes(file)).putInt(8, 3);
      Files.write(file, sign(save, 0, HEADER - CHECKSUM, 0));
      assertRefused(FileError.NEWER_FORMAT, () -> SaveFile.load(world, file));
    }
  }

  @Test
  void damageInALateBlockIsFoundByLoadingAndInspecting(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("save");
    try (World world = World.create()) {
      world.spawnMany(50_000, List.of(new Position(1, 2, 3)));
      SaveFile.save(world, file);
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length - 1_000] ^= 1;
      Files.write(file, bytes);
      world.spawn();
      long hash = world.stateHash();
      assertRefused(FileError.DAMAGED_SAVE, () -> SaveFile.load(world, file))
          .hasMessageContaining("checksum");
      assertRefused(FileError.DAMAGED_SAVE, () -> SaveFile.inspect(file));
      assertThat(world.stateHash()).isEqualTo(hash);
    }
  }

  public static void main(String[] arguments) throws IOException {

    Path file = Path.of(arguments[0], "save");
    try (World world = Samples.everything()) {
      world.despawnAll(
          world.query(
              QuerySpec.builder()
                  .with(Position.class)
                  .without(Health.class, Frozen.class)
                  .build()));
      SaveFile.save(world, file);
      byte[] sound = Files.readAllBytes(file);
      long hash = world.stateHash();
      for (int at = 0; at < sound.length; at += at < 2 * HEADER ? 1 : 41) {
        Files.write(file, Arrays.copyOf(sound, at));
        assertRefused(FileError.DAMAGED_SAVE, () -> SaveFile.load(world, file));
        byte[] flipped = sound.clone();
        flipped[at] ^= 0x10;
        Files.write(file, flipped);
        assertRefused(
            at < 8 ? FileError.NOT_A_SAVE : FileError.DAMAGED_SAVE,
            () -> SaveFile.load(world, file));
      }
      assertThat(world.stateHash()).isEqualTo(hash);
      tryAbsurdNumbers(file, sound);
    }
    IO.println("checked");
  }

  /**
   * Puts a number at each step and corrects the checksum. Where it is a mere value, the save loads.
   */
  private static void tryAbsurdNumbers(Path file, byte[] sound) throws IOException {
    SaveLoader loader = SaveFile.loader().registry(Registry.discover());
    int[] numbers = {Integer.MAX_VALUE, -1, 50_000_000, 0, 1};
    int refused = 0;
    for (int at = HEADER; at + Integer.BYTES <= sound.length - CHECKSUM; at += STEP) {
      ByteBuffer save = bufferOf(sound.clone()).putInt(at, numbers[at % numbers.length]);
      Files.write(file, sign(save, HEADER, sound.length - HEADER - CHECKSUM, 1));
      try (World world = Samples.newWorld()) {
        long mine = world.spawn();
        long hash = world.stateHash();
        try {
          loader.load(world, file);
          assertThat(world.isAlive(world.spawn(new Frozen()))).isTrue();
          assertThat(world.memory().bytesHeld()).isLessThan(1 << 20);
        } catch (GatunException e) {
          refused++;
          assertThat(e.code()).as("at %s: %s", at, e).isNotInstanceOf(MemoryError.class);
          assertThat(world.isAlive(mine) && world.stateHash() == hash).as("at %s", at).isTrue();
        }
      }
    }
    assertThat(refused).isGreaterThan(sound.length / STEP / 4);
  }

  private static ByteBuffer bufferOf(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] sign(ByteBuffer save, int start, int length, int block) {
    CRC32C crc = new CRC32C();
    crc.update(save.slice(start, length));
    byte[] bytes = new byte[save.capacity()];
    save.putInt(start + length, (int) crc.getValue() + block).get(0, bytes);
    return bytes;
  }
}
