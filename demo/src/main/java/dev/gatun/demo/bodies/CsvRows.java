package dev.gatun.demo.bodies;

import dev.gatun.demo.scene.BadInputException;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The rows of a table, each with its line in the file. */
final class CsvRows {
  /** A row's cells, without the spaces around them. */
  record Row(int line, List<String> cells) {
    String cell(int index) {
      return index < cells.size() ? cells.get(index) : "";
    }

    long numberCells() {
      return cells.stream().filter(NumberParser::isNumber).count();
    }

    long filledCells() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private final char separator;
  private final int firstLine;

  /** A space as the separator stands for any run of spaces and tabs. */
  CsvRows(String text, char separator, int firstLine) {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(true)
            .get();
    try {
      parser = format.parse(new StringReader(separator == ' ' ? text.replace('\t', ' ') : text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.records = parser.iterator();
    this.separator = separator;
    this.firstLine = firstLine;
  }

  /** Returns null after the last row. */
  @Nullable Row next() {
    int line = firstLine + (int) parser.getCurrentLineNumber();
    try {
      if (!records.hasNext()) {
        return null;
      }
    } catch (UncheckedIOException _) {
      throw unclosedQuote(line);
    }
    return new Row(
        line,
        records.next().stream()
            .map(String::strip)
            .filter(cell -> separator != ' ' || !cell.isEmpty())
            .toList());
  }

  static BadInputException unclosedQuote(int line) {
    return LineErrors.at(line, "a quote opens here and is not closed. Close it or remove it.");
  }
}
