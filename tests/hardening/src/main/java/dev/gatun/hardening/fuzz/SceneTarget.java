package dev.gatun.hardening.fuzz;

import static dev.gatun.hardening.fuzz.Target.check;

import dev.gatun.error.GatunException;
import dev.gatun.persist.SceneFile;
import dev.gatun.persist.error.FileError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A refused scene spawns nothing. One that loads can be saved, and read back unchanged. */
final class SceneTarget implements Target {
  @Override
  public Optional<String> feed(byte[] input, Path folder) throws IOException {
    Path file = Files.write(folder.resolve("scene"), input);
    try (Program first = Program.start();
        Program second = Program.start()) {
      try {
        SceneFile.load(first.world(), file);
      } catch (GatunException e) {
        check(e.code().equals(FileError.BAD_SCENE), "The refusal has no line: " + e);
        check(first.world().entityCount() == 0, "A refused scene spawned entities");
        return Optional.of(String.valueOf(e.getMessage()));
      }
      first.readAll();
      SceneFile.save(first.world(), file);
      String saved = Files.readString(file);
      SceneFile.load(second.world(), file);
      SceneFile.save(second.world(), file);
      check(Files.readString(file).equals(saved), "Saving and loading changed the scene");
    }
    return Optional.empty();
  }
}
