package dev.gatun.demo.script;

import dev.gatun.demo.scene.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Notices when a file is saved, whether the editor writes it in place or swaps in another. */
final class WatchedFile {
  private final Path path;
  private String loaded;
  private String lastSeen;

  WatchedFile(Path path) {
    if (!Files.isRegularFile(path)) {
      throw new BadInputException("--input " + path + " is no file. Name a Lua script.");
    }
    this.path = path;
    this.loaded = state();
    this.lastSeen = loaded;
  }

  Path path() {
    return path;
  }

  /** A change counts once two looks agree, as an editor may have written only half of the file. */
  boolean wasSaved() {
    String now = state();
    boolean saved = !now.isEmpty() && now.equals(lastSeen) && !now.equals(loaded);
    lastSeen = now;
    loaded = saved ? now : loaded;
    return saved;
  }

  /** Empty while the file is missing or empty, as it is for a moment during a save. */
  private String state() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return file.size() == 0
          ? ""
          : file.lastModifiedTime() + " " + file.size() + " " + file.fileKey();
    } catch (IOException e) {
      return "";
    }
  }
}
