package dev.gatun.experiment.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams rows to a file in bounded memory. Closing it completes the file. Not thread-safe. */
public interface TableWriter extends Closeable {
  /** Writes a cell for each column, and keeps no hold of the list. */
  void write(List<@Nullable Object> row) throws IOException;

  /** Hands on what a reader of the unfinished file could use, which for Parquet is nothing. */
  void flush() throws IOException;
}
