package dev.gatun.experiment;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Matches what someone typed to a known name. */
final class Names {
  private static final DamerauLevenshteinDistance DISTANCE = new DamerauLevenshteinDistance();

  private Names() {}

  /** Prefers the exact name, and then takes "sheep-birth" or "SHEEP_BIRTH" for "sheepBirth". */
  static Optional<String> find(String typed, List<String> known) {
    if (known.contains(typed.strip())) {
      return Optional.of(typed.strip());
    }
    List<String> alike = known.stream().filter(name -> fold(name).equals(fold(typed))).toList();
    return alike.size() == 1 ? Optional.of(alike.getFirst()) : Optional.empty();
  }

  /** Returns a sentence that names the nearest match, and all the names. */
  static String hint(String typed, List<String> known) {
    return known.stream()
        .min(
            Comparator.comparing((String name) -> !overlap(fold(name), fold(typed)))
                .thenComparing(name -> DISTANCE.apply(fold(name), fold(typed))))
        .map(nearest ->
            "The nearest match is \"%s\", of %s.".formatted(nearest, String.join(", ", known)))
        .orElse("There are none.");
  }

  /** A part of a name is nearer to it than a short name is, although that takes fewer edits. */
  private static boolean overlap(String name, String typed) {
    return Math.min(name.length(), typed.length()) > 2
        && (name.contains(typed) || typed.contains(name));
  }

  private static String fold(String name) {
    return name.replaceAll("[-_\\s]", "").toLowerCase(Locale.ROOT);
  }
}
