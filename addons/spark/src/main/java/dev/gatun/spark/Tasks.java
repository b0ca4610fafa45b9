package dev.gatun.spark;

import dev.gatun.experiment.Failure;
import dev.gatun.experiment.Run;
import dev.gatun.experiment.Simulator;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.Table;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.SerializationException;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** What runs on executors. */
final class Tasks {
  private Tasks() {}

  /** Returns the simulator if it can be sent, and fails on the driver with the remedy if not. */
  static Simulator portable(Simulator simulator) {
    try {
      SerializationUtils.serialize(simulator, OutputStream.nullOutputStream());
      return simulator;
    } catch (SerializationException e) {
      throw ExperimentError.MODEL_NOT_PORTABLE.exception(
          "The model cannot be sent to executors: %s. Make all that it holds Serializable."
              .formatted(e.getMessage()),
          e);
    }
  }

  /** A run on its way to the driver. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Finished(@Nullable Failure failure, byte[] gzippedSamples) implements Serializable {}

  record ToBytes(Simulator simulator) implements Function<Run, Finished> {
    @Override
    public Finished call(Run run) throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Failure failure = simulate(simulator, run, new GZIPOutputStream(bytes));
      return new Finished(failure, bytes.toByteArray());
    }
  }

  record ToRows(Simulator simulator, Table table) implements FlatMapFunction<Iterator<Run>, Row> {
    @Override
    public Iterator<Row> call(Iterator<Run> runs) throws IOException {
      SpilledRows rows = new SpilledRows(this, runs);
      var _ = TaskContext.get().addTaskCompletionListener(rows);
      return rows;
    }
  }

  /** Closes the stream. An interrupt is the model's own failure, unless Spark killed the task. */
  private static @Nullable Failure simulate(Simulator simulator, Run run, OutputStream samples)
      throws IOException {
    try (OutputStream out = new BufferedOutputStream(samples)) {
      Failure failure = simulator.simulate(run, out);
      if (TaskContext.get().isInterrupted()) {
        throw new TaskKilledException();
      }
      var _ = Thread.interrupted();
      return failure;
    }
  }

  /** Performs one run at a time into a file, so that a long one needs no memory for its rows. */
  private static final class SpilledRows implements Iterator<Row>, TaskCompletionListener {
    private final ToRows task;
    private final Iterator<Run> runs;
    private final File spill;
    private InputStream samples = InputStream.nullInputStream();
    private Iterator<List<@Nullable Object>> rows = Collections.emptyIterator();

    SpilledRows(ToRows task, Iterator<Run> runs) throws IOException {
      this.task = task;
      this.runs = runs;
      this.spill = File.createTempFile("gatun-run", null, new File(SparkFiles.getRootDirectory()));
    }

    @Override
    public boolean hasNext() {
      while (!rows.hasNext() && runs.hasNext()) {
        Uncheck.run(() -> perform(runs.next()));
      }
      return rows.hasNext();
    }

    @Override
    public Row next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return RowFactory.create(rows.next().toArray());
    }

    private void perform(Run run) throws IOException {
      samples.close();
      Failure failure = simulate(task.simulator(), run, new FileOutputStream(spill));
      samples = new BufferedInputStream(new FileInputStream(spill));
      rows = task.simulator().rows(run, failure, task.table(), samples);
    }

    @Override
    public void onTaskCompletion(TaskContext context) {
      IOUtils.closeQuietly(samples);
      var _ = spill.delete(); // Otherwise it goes with the application's folder.
    }
  }
}
