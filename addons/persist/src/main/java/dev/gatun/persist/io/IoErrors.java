package dev.gatun.persist.io;

import dev.gatun.error.GatunException;
import dev.gatun.persist.error.FileError;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts the file system's failures into words. */
public final class IoErrors {
  private IoErrors() {}

  /** Returns the path, unless something is there that is no ordinary file. */
  public static Path checkRegular(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IOException(
          Files.isDirectory(file) ? "it is a folder" : "it is not an ordinary file");
    }
    return file;
  }

  public static GatunException cannotRead(Path file, IOException cause) {
    return FileError.CANNOT_READ.exception(
        "Cannot read %s: %s. Check the path and its permissions."
            .formatted(file, reason(cause, "there is no such file")),
        cause);
  }

  static GatunException cannotWrite(Path file, IOException cause) {
    return FileError.CANNOT_WRITE.exception(
        "Cannot write %s: %s. An earlier file is unchanged. Check the folder, its permissions and its free space."
            .formatted(file, reason(cause, "there is no such folder")),
        cause);
  }

  private static String reason(IOException cause, String missing) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> missing;
          case AccessDeniedException _ -> "access is denied";
          case FileSystemException refusal -> refusal.getReason();
          default -> cause.getMessage();
        };
    return reason == null ? cause.getClass().getSimpleName() : reason;
  }
}
