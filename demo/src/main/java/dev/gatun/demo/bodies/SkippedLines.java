package dev.gatun.demo.bodies;

import java.util.Optional;

/** Counts lines that hold no body, so that none is dropped in silence. */
final class SkippedLines {
  private int first;
  private int count;

  void add(int line) {
    if (count++ == 0) {
      first = line;
    }
  }

  /** Free text may end a file. Above a body, it is more likely a damaged row. */
  void refuseAbove(int bodyLine) {
    if (count > 0) {
      throw LineErrors.at(
          first,
          "this is not a body, yet line %s is one. Complete it, or start a note with #."
              .formatted(bodyLine));
    }
  }

  Optional<String> describe(String kind) {
    return switch (count) {
      case 0 -> Optional.empty();
      case 1 -> Optional.of("the " + kind + " on line " + first);
      default -> Optional.of(count + " " + kind + " lines from line " + first + " on");
    };
  }
}
