package dev.gatun.demo.bodies;

import dev.gatun.demo.scene.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The contents of a file of bodies.
 *
 * @param bodies at least one, in the file's order
 * @param radius the size of the scene, if the file states it
 * @param ignored what was left unread, such as {@code column "notes"}, to tell the user
 */
public record BodyFile(
    Format format, List<Body> bodies, OptionalDouble radius, List<String> ignored) {
  /** The most bodies in a file. One step of a direct sum over this many takes minutes. */
  public static final int MAX_BODIES = 250_000;

  /** The kinds of file. */
  public enum Format {
    /** A table with named columns. */
    CSV,
    /** The count, the radius, then rows of {@code x y vx vy mass red green blue}. */
    UNIVERSE
  }

  /**
   * Reads either format, going by the content and not by the name.
   *
   * @throws BadInputException with the file, the line and the cause
   */
  public static BodyFile read(Path file) {
    try {
      return parse(TextFile.read(file));
    } catch (BadInputException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    }
  }

  private static BodyFile parse(String text) {
    if (text.isBlank()) {
      throw new BadInputException("the file is empty.");
    }
    Optional<CsvHeader> header = CsvHeader.findBest(text);
    if (header.isPresent() && header.get().missing().isEmpty()) {
      return CsvBodies.parse(text, header.get());
    }
    return UniverseBodies.parse(text).orElseThrow(() -> CsvHeader.explainAbsence(header));
  }

  static void checkCount(long bodies, int line) {
    if (bodies > MAX_BODIES) {
      throw LineErrors.at(line, "more than " + MAX_BODIES + " bodies, which is the limit.");
    }
  }
}
