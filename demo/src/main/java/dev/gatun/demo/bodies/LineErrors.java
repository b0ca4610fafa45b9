package dev.gatun.demo.bodies;

import dev.gatun.demo.scene.BadInputException;

/** The wording that the readers' messages share. */
final class LineErrors {
  private static final int MAX_QUOTED = 40;

  private LineErrors() {}

  static BadInputException at(int line, String cause) {
    return new BadInputException("line " + line + ": " + cause);
  }

  /** Shortens a file's text, and keeps its control characters off the terminal. */
  static String quote(String text) {
    String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
  }
}
