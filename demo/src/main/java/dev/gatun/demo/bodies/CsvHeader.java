package dev.gatun.demo.bodies;

import static java.util.stream.Collectors.joining;

import dev.gatun.demo.bodies.CsvRows.Row;
import dev.gatun.demo.scene.BadInputException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The row that names a table's columns. Finding it settles the separator too.
 *
 * @param offset where the row starts in the text
 * @param keys its cells through {@link Column#keyOf}
 */
record CsvHeader(Row row, int offset, char separator, List<String> keys) {
  /** How many lines of titles and notes may stand above the data. */
  static final int MAX_PREAMBLE = 200;

  private static final String SEPARATORS = ",;\t| ";
  private static final Pattern EXCEL_SEPARATOR = Pattern.compile("(?i)\"?sep=([^\"])");
  // NumPy writes the header as a comment.
  private static final Pattern COMMENT_MARK = Pattern.compile("#+ +(?=\\p{L})");

  /** Returns the first row with all required columns, or else the one that comes closest. */
  static Optional<CsvHeader> findBest(String text) {
    Matcher declared = EXCEL_SEPARATOR.matcher(text);
    String separators = (declared.lookingAt() ? declared.group(1).strip() : "") + SEPARATORS;
    Optional<CsvHeader> best = Optional.empty();
    int fewestMissing = Column.REQUIRED.size() - 1;
    int start = 0;
    for (int line = 1; line <= MAX_PREAMBLE + 1 && start < text.length(); line++) {
      Matcher comment = COMMENT_MARK.matcher(text).region(start, text.length());
      int offset = comment.lookingAt() ? comment.end() : start;
      for (int i = 0; i < separators.length() && fewestMissing > 0; i++) {
        Optional<CsvHeader> candidate = at(text, offset, line, separators.charAt(i));
        if (candidate.isPresent() && candidate.get().missing().size() < fewestMissing) {
          best = candidate;
          fewestMissing = candidate.get().missing().size();
        }
      }
      start = TextFile.endOfLine(text, start) + 1;
    }
    return best;
  }

  private static Optional<CsvHeader> at(String text, int offset, int line, char separator) {
    String window = text.substring(offset, Math.min(text.length(), offset + TextFile.MAX_LINE));
    try {
      return Optional.ofNullable(new CsvRows(window, separator, line).next())
          .map(row -> new CsvHeader(row, offset, separator, keysOf(row)));
    } catch (BadInputException _) {
      return Optional.empty(); // A stray quote in a title.
    }
  }

  private static List<String> keysOf(Row row) {
    return row.cells().stream().map(Column::keyOf).toList();
  }

  static BadInputException explainAbsence(Optional<CsvHeader> closest) {
    String needed = titles(Column.REQUIRED);
    if (closest.isEmpty()) {
      return new BadInputException(
          "no line names the columns "
              + needed
              + ", and the file does not start with the count and radius of the universe format."
              + " Add a header line, with at most "
              + MAX_PREAMBLE
              + " lines above it.");
    }
    CsvHeader header = closest.get();
    return LineErrors.at(
        header.row.line(),
        "the header has no column " + titles(header.missing()) + ". It needs " + needed + ".");
  }

  private static String titles(List<Column> columns) {
    return columns.stream().map(Column::title).collect(joining(", "));
  }

  List<Column> missing() {
    return Column.REQUIRED.stream().filter(column -> column.findIn(keys).isEmpty()).toList();
  }

  /** Returns the position of each column that is read. */
  Map<Column, Integer> positions() {
    // Alone, "r" is more likely a radius and "g" gravity.
    boolean hasChannels = Column.CHANNELS.stream().noneMatch(c -> c.findIn(keys).isEmpty());
    Map<Column, Integer> positions = new EnumMap<>(Column.class);
    for (Column column : Column.values()) {
      List<Integer> found = column.findIn(keys);
      if (found.isEmpty() || (!hasChannels && Column.CHANNELS.contains(column))) {
        continue;
      }
      if (found.size() > 1 && column != Column.NAME) {
        throw LineErrors.at(
            row.line(),
            "columns %s and %s both mean %s. Remove or rename one."
                .formatted(found.get(0) + 1, found.get(1) + 1, column.title()));
      }
      positions.put(column, found.getFirst());
    }
    return positions;
  }

  List<String> unreadTitles() {
    Map<Column, Integer> read = positions();
    return IntStream.range(0, keys.size())
        .filter(i -> !read.containsValue(i) && !row.cell(i).isEmpty())
        .mapToObj(row::cell)
        .toList();
  }

  /** Joined files and paged exports repeat the header. */
  boolean isRepeatedBy(Row other) {
    int x = Column.X.findIn(keys).getFirst();
    return !NumberParser.isNumber(other.cell(x)) && keysOf(other).equals(keys);
  }
}
