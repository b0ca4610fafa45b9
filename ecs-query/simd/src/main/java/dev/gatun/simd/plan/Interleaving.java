package dev.gatun.simd.plan;

import dev.gatun.simd.source.Column;

/**
 * The rows of a packed component or an array field, seen as words of one width. A round of a stage
 * loads the rows as whole vectors, and shuffles them into a vector for each word.
 *
 * @param struct names the rows
 * @param wordBytes eight for the fields of that size, and four for all others
 * @param words how many a row has
 */
public record Interleaving(Column.Id struct, int wordBytes, int words) {
  /** With more words a row, picking a field out of the vectors costs more than loading it. */
  private static final int FEW_WORDS = 4;

  /** Up to here it pays if most words are used, as they share the loads. */
  private static final int MOST_WORDS = 8;

  /** Returns the words that a column is among. Its stride may be no multiple of them. */
  public static Interleaving of(Column column) {
    int bytes = Math.max(Integer.BYTES, column.size());
    return new Interleaving(column.place().struct(), bytes, column.stride() / bytes);
  }

  /** Returns whether shuffles can move a column, and beat moving it and its fellows one by one. */
  static boolean pays(Column column, long fellows) {
    Interleaving rows = of(column);
    return column.stride() % rows.wordBytes == 0
        && column.place().offset() % column.size() == 0
        && (rows.words <= FEW_WORDS || (rows.words <= MOST_WORDS && 2 * fellows >= rows.words));
  }

  /** Returns roughly how many calls of the Vector API it takes to load or to store all vectors. */
  int costOfRows() {
    return 2 * words;
  }

  /** Returns the same for taking one field out of them, or putting one in. */
  int costOfField() {
    return words + 2;
  }
}
