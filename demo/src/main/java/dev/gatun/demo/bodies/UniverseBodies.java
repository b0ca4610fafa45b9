package dev.gatun.demo.bodies;

import dev.gatun.demo.bodies.CsvRows.Row;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the universe format: the number of bodies, the scene's radius, then a row {@code x y vx vy
 * mass} for each body, which may end in {@code red green blue} or in a name.
 */
final class UniverseBodies {
  private static final List<Column> COLUMNS = Column.REQUIRED;
  private static final Pattern COUNT =
      Pattern.compile("[0-9]{1,15}|[0-9]{1,3}([.,'][0-9]{3}){1,4}");
  private static final Pattern GAP = Pattern.compile("[\\s;\"]+");
  private static final Pattern COMMA = Pattern.compile(",");

  private final Iterator<String> lines;
  private final NumberParser numbers = new NumberParser('.');
  private int line;

  private UniverseBodies(String text) {
    lines = text.lines().iterator();
  }

  /** Returns nothing when the text does not start as this format does. */
  static Optional<BodyFile> parse(String text) {
    UniverseBodies reader = new UniverseBodies(text);
    for (Row row = reader.next(); row != null; row = reader.next()) {
      if (row.line() > CsvHeader.MAX_PREAMBLE + 1 || looksLikeBody(row)) {
        break;
      }
      if (row.cells().size() == 1 && COUNT.matcher(row.cell(0)).matches()) {
        return Optional.of(reader.readAfter(row));
      }
    }
    return Optional.empty();
  }

  private BodyFile readAfter(Row countRow) {
    long count = Long.parseLong(countRow.cell(0).replaceAll("[^0-9]", ""));
    BodyFile.checkCount(count, countRow.line());
    if (count == 0) {
      throw LineErrors.at(countRow.line(), "the count is 0, but a scene needs at least one body.");
    }
    Row radiusRow = next();
    if (radiusRow == null || radiusRow.cells().size() != 1) {
      throw LineErrors.at(line, "the radius of the scene should stand alone after the count.");
    }
    numbers.learn(radiusRow.cell(0));

    List<Row> rows = new ArrayList<>();
    SkippedLines notes = new SkippedLines();
    for (Row row = next(); row != null; row = next()) {
      if (rows.size() < count) {
        checkWidth(row, rows.isEmpty() ? row : rows.getFirst());
        row.cells().subList(0, COLUMNS.size()).forEach(numbers::learn);
        rows.add(row);
      } else if (looksLikeBody(row)) {
        throw LineErrors.at(
            row.line(),
            "one body more than the %s that line %s counts. Correct the count."
                .formatted(count, countRow.line()));
      } else {
        notes.add(row.line());
      }
    }
    if (rows.size() < count) {
      throw LineErrors.at(
          countRow.line(),
          "the count is %s, but %s bodies follow. Correct it, unless the file was cut short."
              .formatted(count, rows.size()));
    }

    double radius = numbers.parse(radiusRow.cell(0), "the radius", radiusRow.line());
    if (radius <= 0) {
      throw LineErrors.at(
          radiusRow.line(), "the radius is " + radius + ", but it must be above zero.");
    }
    return new BodyFile(
        BodyFile.Format.UNIVERSE,
        rows.stream().map(this::body).toList(),
        OptionalDouble.of(radius),
        notes.describe("footer").stream().toList());
  }

  /** A row that has lost a value would shift the rest, so all must be as wide as the first. */
  private static void checkWidth(Row row, Row first) {
    int width = row.cells().size();
    boolean named = width == COLUMNS.size() + 1 && !NumberParser.isNumber(row.cells().getLast());
    if (width != COLUMNS.size() && width != COLUMNS.size() + 3 && !named) {
      throw LineErrors.at(
          row.line(), "the row has " + width + " values. Write x y vx vy mass red green blue.");
    }
    if (width != first.cells().size()) {
      throw LineErrors.at(
          row.line(),
          "the row has %s values, but line %s has %s."
              .formatted(width, first.line(), first.cells().size()));
    }
  }

  private Body body(Row row) {
    double[] value = new double[COLUMNS.size()];
    for (int i = 0; i < value.length; i++) {
      value[i] = numbers.parse(row.cell(i), COLUMNS.get(i).title(), row.line());
    }
    List<String> rest = row.cells().subList(value.length, row.cells().size());
    String name = rest.size() == 1 ? rest.getFirst() : "";
    OptionalInt colour =
        rest.size() == 3 ? Colours.ofChannels(rest, row.line()) : OptionalInt.empty();
    return new Body(
        row.line(), name, value[0], value[1], 0, value[2], value[3], 0, value[4], colour);
  }

  private static boolean looksLikeBody(Row row) {
    return row.numberCells() >= COLUMNS.size();
  }

  /** Returns the next line that has more than spaces and a comment, or null at the end. */
  private @Nullable Row next() {
    while (lines.hasNext()) {
      String text = lines.next();
      line++;
      int comment = text.indexOf('#');
      List<String> cells = split(comment < 0 ? text : text.substring(0, comment));
      if (!cells.isEmpty()) {
        return new Row(line, cells);
      }
    }
    return null;
  }

  /** Commas separate values only where nothing else does; elsewhere they are decimal marks. */
  private static List<String> split(String text) {
    List<String> cells =
        GAP.splitAsStream(text)
            .map(UniverseBodies::withoutTrailingCommas)
            .filter(cell -> !cell.isEmpty())
            .toList();
    if (cells.size() == 1) {
      List<String> parts = COMMA.splitAsStream(cells.getFirst()).toList();
      return parts.size() >= COLUMNS.size() ? parts : cells;
    }
    return cells;
  }

  private static String withoutTrailingCommas(String cell) {
    int end = cell.length();
    while (end > 0 && cell.charAt(end - 1) == ',') {
      end--;
    }
    return cell.substring(0, end);
  }
}
