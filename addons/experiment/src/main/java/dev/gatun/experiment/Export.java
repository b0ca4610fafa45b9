package dev.gatun.experiment;

import dev.gatun.experiment.table.Table;
import dev.gatun.experiment.table.TableFormat;
import dev.gatun.experiment.table.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a complete journal into a sweep's files, with the runs in order. */
final class Export {
  private static final int FAILURES_KEPT = 10;

  private final Sweep<?> sweep;
  private final Path values;
  private final boolean overwrite;
  private final List<Path> files = new ArrayList<>();
  private final @Nullable Means means;
  private final List<Failure> failures = new ArrayList<>();
  private int failed;

  Export(Sweep<?> sweep, Path values, @Nullable Path chart, boolean overwrite) {
    this.sweep = sweep;
    this.values = values;
    this.overwrite = overwrite;
    this.means = chart == null ? null : new Means(sweep);
    sweep.simulator().tables().forEach(table -> files.add(table.fileBeside(values)));
    if (chart != null) {
      files.add(chart);
    }
  }

  List<Path> files() {
    return List.copyOf(files);
  }

  SweepResult write(Journal journal, int resumed) throws IOException {
    try {
      for (Table table : sweep.simulator().tables()) {
        try (OutputStream out = Files.newOutputStream(draftOf(table.fileBeside(values)));
            TableWriter writer = TableFormat.of(values).open(table, out)) {
          for (Run run : sweep.runs()) {
            copy(journal, run, table, writer);
          }
        }
      }
      if (means != null) {
        Files.writeString(draftOf(files.getLast()), means.chart().toSvg());
      }
      publish();
    } finally {
      for (Path file : files) {
        Files.deleteIfExists(draftOf(file));
      }
    }
    return new SweepResult(sweep.runs().size(), resumed, failed, failures, files);
  }

  private void copy(Journal journal, Run run, Table table, TableWriter writer) throws IOException {
    Journal.Entry entry = journal.entryOf(run.number());
    Failure failure = entry.failure();
    boolean isValues = table.name().equals(Table.VALUES);
    if (isValues && failure != null && ++failed <= FAILURES_KEPT) {
      failures.add(failure);
    }
    Iterator<List<@Nullable Object>> rows =
        sweep.simulator().rows(run, failure, table, journal.samplesOf(entry));
    while (rows.hasNext()) {
      List<@Nullable Object> row = rows.next();
      writer.write(row);
      if (means != null && isValues && failure == null) {
        means.add(run, row);
      }
    }
  }

  /** The table of values comes last, so whoever finds it finds the other files too. */
  private void publish() throws IOException {
    for (Path file : files) {
      if (!overwrite && Files.exists(file) && Files.mismatch(file, draftOf(file)) >= 0) {
        throw Outputs.exists(file);
      }
      // The journal goes next, so a power cut must not find these still in a cache.
      try (FileChannel draft = FileChannel.open(draftOf(file), StandardOpenOption.WRITE)) {
        draft.force(true);
      }
    }
    for (Path file : files.reversed()) {
      Files.move(draftOf(file), behindLink(file), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** The name is fixed, so that the next start replaces what a kill has left. */
  private static Path draftOf(Path file) throws IOException {
    Path real = behindLink(file);
    return real.resolveSibling("." + real.getFileName() + ".gatun-draft");
  }

  private static Path behindLink(Path file) throws IOException {
    return Files.exists(file) ? file.toRealPath() : file;
  }
}
