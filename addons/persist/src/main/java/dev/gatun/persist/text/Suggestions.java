package dev.gatun.persist.text;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the name that a misspelt one was meant to be. */
final class Suggestions {
  private static final int LONGEST = 200;
  private static final int MOST_LISTED = 10;

  private Suggestions() {}

  /** Returns a sentence that names the nearest of the known names, or a few that are all far. */
  static String hint(String name, Collection<String> known) {
    if (known.isEmpty()) {
      return "Remove it.";
    }
    String nearest =
        Collections.min(
            known, Comparator.comparingInt(each -> distance(folded(name), folded(each))));
    boolean far =
        2 * distance(folded(name), folded(nearest)) > Math.max(name.length(), nearest.length());
    return far && known.size() <= MOST_LISTED
        ? "Write one of %s.".formatted(known)
        : "The nearest match is \"%s\".".formatted(nearest);
  }

  private static String folded(String name) {
    return name.substring(0, Math.min(name.length(), LONGEST)).toLowerCase(Locale.ROOT);
  }

  /** Counts the characters to insert, delete or replace. */
  private static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
