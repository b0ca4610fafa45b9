package dev.gatun.hardening.fuzz;

import static dev.gatun.hardening.fuzz.Targets.check;

import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.error.WorldError;
import dev.gatun.hardening.Kinds.Frozen;
import dev.gatun.hardening.fuzz.Targets.Target;
import dev.gatun.persist.SaveFile;
import dev.gatun.persist.SaveLoader;
import dev.gatun.persist.SceneFile;
import dev.gatun.registry.Registry;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.spi.Fields;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A refused save changes nothing. One that loads gives a world that works, and saves again. */
final class SaveTarget implements Target {
  private static final int LENGTH_AT = 12;
  private static final int HEADER = 24;
  private static final int CHECKSUM = 4;

  private final SaveLoader loader = SaveFile.loader().acceptLosses().registry(Registry.discover());

  @Override
  public Optional<String> feed(byte[] input, Path folder) throws IOException {
    Path file = Files.write(folder.resolve("save"), signed(input));
    try {
      var _ = SaveFile.inspect(file);
    } catch (GatunException _) {
      // The load below gives the message.
    }
    try (Program program = Program.start()) {
      World world = program.world();
      world.spawn(new Frozen());
      long before = world.stateHash();
      try {
        loader.load(program.schedule(), file);
      } catch (GatunException e) {
        check(!(e.code() instanceof MemoryError), "A small file asks for much memory: " + e);
        check(world.stateHash() == before, "A refused load changed the world");
        return Optional.of(String.valueOf(e.getMessage()));
      }
      use(program, file);
    }
    return Optional.empty();
  }

  private void use(Program program, Path file) {
    World world = program.world();
    long loaded = world.stateHash();
    SaveFile.save(program.schedule(), file);
    try (Snapshot snapshot = Snapshot.of(program.schedule())) {
      try {
        program.readAll();
        SceneFile.save(world, file.resolveSibling("scene"));
        program.goOn();
        program.readAll();
      } catch (GatunException e) {
        // A save keeps any ordinal in a raw column, and a reader's loss. Reading them is what
        // fails.
        if (!isSavedFault(e)) {
          throw e;
        }
      }
      snapshot.restore(program.schedule());
    }
    check(world.stateHash() == loaded, "A snapshot changed the world");
    loader.load(program.schedule(), file);
    check(world.stateHash() == loaded, "Saving and loading changed the world");
  }

  private static boolean isSavedFault(@Nullable Throwable failure) {
    return failure instanceof GatunException e
        && (e.code().equals(WorldError.READER_FELL_BEHIND)
            || isBadOrdinal(e)
            || isSavedFault(e.getCause()));
  }

  /** Other bad values have the same code, and are findings. */
  private static boolean isBadOrdinal(GatunException failure) {
    return Stream.of(failure.getStackTrace())
        .anyMatch(frame ->
            frame.getClassName().equals(Fields.class.getName())
                && frame.getMethodName().equals("constant"));
  }

  /**
   * Corrects the length and the checksums of a save of one block, so that changes get past them.
   */
  private static byte[] signed(byte[] input) {
    int payload = input.length - HEADER - CHECKSUM;
    if (payload <= 0) {
      return input;
    }
    byte[] signed = input.clone();
    ByteBuffer save = ByteBuffer.wrap(signed).order(ByteOrder.LITTLE_ENDIAN);
    save.putLong(LENGTH_AT, payload);
    sign(save, 0, HEADER - CHECKSUM, 0);
    sign(save, HEADER, payload, 1);
    return signed;
  }

  private static void sign(ByteBuffer save, int start, int length, int block) {
    CRC32C crc = new CRC32C();
    crc.update(save.slice(start, length));
    save.putInt(start + length, (int) crc.getValue() + block);
  }
}
