package dev.gatun.experiment.table;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;

/** A kind of file for results. The same rows give the same bytes, in every locale. */
public enum TableFormat {
  /**
   * UTF-8 with a header. Numbers read back to the bit, a missing value is empty, and text is
   * quoted. Text that starts as a formula does, or with an apostrophe, gets an apostrophe first.
   */
  CSV,
  /** Typed and compressed columns, with text as it is. */
  PARQUET;

  /**
   * Returns the format that a file's name ends in.
   *
   * @throws GatunException if it ends in neither
   */
  public static TableFormat of(Path file) {
    String name = String.valueOf(file.getFileName()).toUpperCase(Locale.ROOT);
    for (TableFormat format : values()) {
      if (name.endsWith("." + format)) {
        return format;
      }
    }
    throw ExperimentError.BAD_SETTING.exception(
        "%s names no format of results. End the name in .csv or .parquet.".formatted(file));
  }

  /** Starts a table in a stream, which the writer buffers and closes. */
  public TableWriter open(Table table, OutputStream out) throws IOException {
    return switch (this) {
      case CSV -> new CsvTable(table, out);
      case PARQUET -> new ParquetTable(table, out);
    };
  }
}
