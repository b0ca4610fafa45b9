package dev.gatun.experiment.table;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes {@link TableFormat#CSV}. */
final class CsvTable implements TableWriter {
  private static final CSVFormat PLAIN = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  /** Quotes tell empty text from a missing value, and "007" from a number. */
  private static final CSVFormat QUOTED = PLAIN.builder().setQuoteMode(QuoteMode.ALL).get();

  /** The apostrophe is here so that dropping a first one always gives back the text. */
  private static final String GUARDED_STARTS = "=+-@'";

  private final Writer out;
  private final StringBuilder line = new StringBuilder();

  CsvTable(Table table, OutputStream stream) throws IOException {
    out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
    PLAIN.printRecord(out, table.columns().stream().map(Column::name).toArray());
  }

  @Override
  public void write(List<@Nullable Object> row) throws IOException {
    line.setLength(0);
    for (int i = 0; i < row.size(); i++) {
      switch (row.get(i)) {
        case null -> PLAIN.print(null, line, i == 0);
        case String text -> QUOTED.print(guarded(text), line, i == 0);
        case Object number -> PLAIN.print(number, line, i == 0);
      }
    }
    PLAIN.println(line);
    out.append(line);
  }

  private static String guarded(String text) {
    String start = text.stripLeading();
    return !start.isEmpty() && GUARDED_STARTS.indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
