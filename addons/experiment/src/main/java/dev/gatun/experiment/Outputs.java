package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** The checks of files of results, which come first so that no long run ends in vain. */
final class Outputs {
  private Outputs() {}

  /** Creates the files' folders, and refuses a file that could not be written. */
  static void prepare(List<Path> files) {
    for (Path file : files) {
      Path folder = file.toAbsolutePath().getParent();
      if (folder == null || (Files.exists(file) && !Files.isRegularFile(file))) {
        throw unsuitable(file, "is no ordinary file");
      }
      try {
        Files.createDirectories(folder);
      } catch (IOException _) {
        throw unsuitable(file, "is in a folder that cannot be created");
      }
      if (!Files.isWritable(folder) || (Files.exists(file) && !Files.isWritable(file))) {
        throw unsuitable(file, "may not be written");
      }
    }
  }

  static void refuseExisting(List<Path> files) {
    for (Path file : files) {
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw exists(file);
      }
    }
  }

  static GatunException exists(Path file) {
    return ExperimentError.FILE_EXISTS.exception(
        "%s exists. Choose another name, or ask to overwrite it.".formatted(file));
  }

  static GatunException notWritten(Path file, IOException cause, String remedy) {
    String reason =
        cause instanceof AccessDeniedException ? "access is denied" : cause.getMessage();
    return ExperimentError.RESULTS_NOT_WRITTEN.exception(
        "Cannot write %s: %s. %s".formatted(file, reason, remedy), cause);
  }

  private static GatunException unsuitable(Path file, String reason) {
    return ExperimentError.BAD_SETTING.exception(
        "%s %s. Choose another place for the results.".formatted(file, reason));
  }
}
