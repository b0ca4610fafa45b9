package dev.gatun.demo.run;

import dev.gatun.demo.scene.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that a run writes. They are checked first, so that no long run ends in vain. */
public final class OutputFiles {
  private static final Pattern FRAME_NUMBER = Pattern.compile("%(0[1-9])?d");

  private OutputFiles() {}

  /** Creates the file's folder, and refuses a file that could not be written. */
  public static void prepare(String option, Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new BadInputException(option + " " + file + " is a folder. Add a file name.");
    }
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new BadInputException(
          "%s %s: the folder %s cannot be created. Choose another.".formatted(option, file, folder),
          e);
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new BadInputException(
          option + " " + file + " may not be written. Choose another place.");
    }
  }

  static void preparePicture(Path file) {
    if (!Files.isDirectory(file) && !file.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
      throw new BadInputException("--out " + file + ": pictures are PNG, so end the name in .png.");
    }
    prepare("--out", file);
  }

  static boolean isSequence(Path picture) {
    return numberIn(picture).find();
  }

  /** Fills in the number, and leaves every other character of the name as it is. */
  static Path numbered(Path picture, long frame) {
    return picture.resolveSibling(
        numberIn(picture)
            .replaceFirst(number -> String.format(Locale.ROOT, number.group(), frame)));
  }

  private static Matcher numberIn(Path picture) {
    return FRAME_NUMBER.matcher(String.valueOf(picture.getFileName()));
  }
}
