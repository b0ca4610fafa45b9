package dev.gatun.demo.bodies;

import dev.gatun.demo.bodies.CsvRows.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Reads the rows under a {@link CsvHeader}. */
final class CsvBodies {
  private static final Pattern NUMBERED = Pattern.compile("#[0-9]+");
  private static final Pattern TOTAL =
      Pattern.compile("(?i)((grand |sub)?totals?|sum|summe|gesamt|average|mean):?");
  private static final String MARKDOWN_FENCE = "```";

  private final CsvHeader header;
  private final Map<Column, Integer> positions;
  private final NumberParser numbers;
  private final List<String> ignored = new ArrayList<>();

  private CsvBodies(CsvHeader header) {
    this.header = header;
    this.positions = header.positions();
    this.numbers = new NumberParser(header.separator() == ';' ? ',' : '.');
    header.unreadTitles().forEach(title -> ignored.add("column " + LineErrors.quote(title)));
  }

  static BodyFile parse(String text, CsvHeader header) {
    CsvBodies reader = new CsvBodies(header);
    List<Row> rows = reader.dataRows(text);
    if (rows.isEmpty()) {
      throw LineErrors.at(header.row().line(), "no bodies follow this header.");
    }
    for (Row row : rows) {
      Column.NUMERIC.forEach(column -> reader.numbers.learn(reader.cell(row, column)));
    }
    List<Body> bodies = rows.stream().map(reader::body).toList();
    return new BodyFile(
        BodyFile.Format.CSV, bodies, OptionalDouble.empty(), List.copyOf(reader.ignored));
  }

  private List<Row> dataRows(String text) {
    CsvRows source =
        new CsvRows(text.substring(header.offset()), header.separator(), header.row().line());
    source.next();
    List<Row> rows = new ArrayList<>();
    SkippedLines comments = new SkippedLines();
    SkippedLines notes = new SkippedLines();
    boolean afterBlank = false;
    for (Row row = source.next(); row != null; row = source.next()) {
      if (row.filledCells() == 0 || row.cell(0).equals(MARKDOWN_FENCE)) {
        afterBlank = true;
      } else if (header.isRepeatedBy(row)) {
        afterBlank = false;
      } else if (isComment(row)) {
        comments.add(row.line());
      } else if (row.line() == header.row().line() + 1 && isUnits(row)) {
        ignored.add("the units on line " + row.line());
      } else if (!rows.isEmpty() && (isTotal(row) || (afterBlank && row.numberCells() <= 1))) {
        notes.add(row.line());
      } else {
        notes.refuseAbove(row.line());
        checkShape(row);
        rows.add(row);
        BodyFile.checkCount(rows.size(), row.line());
        afterBlank = false;
      }
    }
    comments.describe("comment").ifPresent(ignored::add);
    notes.describe("footer").ifPresent(ignored::add);
    return rows;
  }

  /** A first cell such as {@code #ff8800} or {@code #12} is data, unless a number belongs there. */
  private boolean isComment(Row row) {
    String first = row.cell(0);
    if (!first.startsWith("#")) {
      return false;
    }
    if (isFirst(Column.COLOUR) && Colours.isHex(first)) {
      return false;
    }
    return !NUMBERED.matcher(first).matches() || Column.NUMERIC.stream().anyMatch(this::isFirst);
  }

  private boolean isFirst(Column column) {
    return positions.getOrDefault(column, -1) == 0;
  }

  private boolean isUnits(Row row) {
    return row.numberCells() == 0 && !cell(row, Column.MASS).isEmpty();
  }

  private boolean isTotal(Row row) {
    return TOTAL.matcher(row.cell(0)).matches() || TOTAL.matcher(cell(row, Column.NAME)).matches();
  }

  private void checkShape(Row row) {
    int width = header.keys().size();
    List<String> cells = row.cells();
    // Two stray quotes would turn the rows between them into one cell.
    for (String cell : cells) {
      if (cell.indexOf('\n') >= 0 && cell.lines().anyMatch(this::looksLikeRow)) {
        throw CsvRows.unclosedQuote(row.line());
      }
    }
    boolean tooLong = cells.stream().skip(width).anyMatch(cell -> !cell.isEmpty());
    boolean tooShort =
        Column.NUMERIC.stream().anyMatch(c -> positions.getOrDefault(c, 0) >= cells.size());
    if (tooLong || tooShort) {
      String remedy =
          tooLong
              ? "Put quotes around a value that holds the separator."
              : "Fill in the rest, or start a note with #.";
      throw LineErrors.at(
          row.line(),
          "the row has %s values, but the header has %s. %s"
              .formatted(cells.size(), width, remedy));
    }
  }

  private boolean looksLikeRow(String line) {
    List<String> parts = List.of(line.split(Pattern.quote(String.valueOf(header.separator())), -1));
    return parts.stream().map(String::strip).filter(NumberParser::isNumber).count()
        >= Column.REQUIRED.size();
  }

  private Body body(Row row) {
    return new Body(
        row.line(),
        cell(row, Column.NAME),
        number(row, Column.X),
        number(row, Column.Y),
        number(row, Column.Z),
        number(row, Column.VX),
        number(row, Column.VY),
        number(row, Column.VZ),
        number(row, Column.MASS),
        colour(row));
  }

  private double number(Row row, Column column) {
    String text = cell(row, column);
    boolean omitted = text.isEmpty() && !Column.REQUIRED.contains(column);
    return omitted ? 0 : numbers.parse(text, column.title(), row.line());
  }

  private OptionalInt colour(Row row) {
    if (positions.containsKey(Column.COLOUR)) {
      return Colours.parse(cell(row, Column.COLOUR), row.line());
    }
    return Colours.ofChannels(Column.CHANNELS.stream().map(c -> cell(row, c)).toList(), row.line());
  }

  private String cell(Row row, Column column) {
    Integer position = positions.get(column);
    return position == null ? "" : row.cell(position);
  }
}
