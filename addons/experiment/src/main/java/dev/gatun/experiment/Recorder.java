package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.Column;
import dev.gatun.experiment.table.Table;
import dev.gatun.experiment.table.TableFormat;
import dev.gatun.experiment.table.TableWriter;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Streams the measures of a running world to CSV or Parquet, in bounded memory. Each row starts
 * with its run, seed, parameters and step. Use it between ticks, on the thread that uses the world.
 *
 * {@snippet :
 * try (Recorder recorder = Recorder.builder(world, measures).every(10).open(Path.of("run.csv"))) {
 *   for (int step = 0; step < 1000; step++) {
 *     schedule.tick(1 / 60.0);
 *     recorder.sample();
 *   }
 * }
 * }
 */
public final class Recorder implements AutoCloseable {
  private static final String REMEDY = "Check the folder and its free space.";

  private final World world;
  private final Path file;
  private final long every;
  private final List<Object> identity;
  private final Sampler sampler;
  private final List<TableWriter> writers = new ArrayList<>();
  private final List<@Nullable Object> row = new ArrayList<>();
  private long lastStep = -1;
  private boolean closed;

  private Recorder(Builder builder, Path file) {
    this.world = builder.world;
    this.file = file;
    this.every = builder.every;
    this.sampler = new Sampler(world, builder.measures);
    this.identity = new ArrayList<>(List.of(builder.run, world.seed()));
    identity.addAll(builder.parameterCells);
  }

  /** Starts the settings for recording these measures of a world. */
  public static Builder builder(World world, Measures measures) {
    return new Builder(world, measures);
  }

  /**
   * Records the world if its step, the number of its last tick, is a multiple of the interval and
   * not the one last recorded. Call it after each tick.
   *
   * @throws GatunException if the file cannot be written, or the recorder is closed
   */
  public void sample() {
    if (closed) {
      throw ExperimentError.BAD_SETTING.exception(
          "The recorder of %s is closed. Close it after the last sample.".formatted(file));
    }
    long step = step();
    if (step % every == 0 && step != lastStep) {
      record(step);
    }
  }

  /** Lets other programs see all rows so far in a CSV file. Parquet is readable once closed. */
  public void flush() {
    try {
      for (TableWriter writer : writers) {
        writer.flush();
      }
    } catch (IOException e) {
      throw Outputs.notWritten(file, e, REMEDY);
    }
  }

  /** Completes the files, and leaves the world open. A second call does nothing. */
  @Override
  public void close() {
    closed = true;
    try {
      IOUtils.close(writers.toArray(Closeable[]::new));
    } catch (IOException e) {
      throw Outputs.notWritten(file, e, REMEDY);
    } finally {
      writers.clear();
    }
  }

  private long step() {
    return world.findResource(Time.class).orElse(Time.ZERO).tick();
  }

  private void record(long step) {
    lastStep = step;
    sampler.sample(step, this::write);
  }

  private void write(int table, List<@Nullable Object> sampled) {
    row.clear();
    row.addAll(identity);
    row.addAll(sampled);
    try {
      writers.get(table).write(row);
    } catch (IOException e) {
      throw Outputs.notWritten(file, e, REMEDY);
    }
  }

  private void start(List<Table> tables, boolean overwrite) {
    TableFormat format = TableFormat.of(file);
    List<Path> files = tables.stream().map(table -> table.fileBeside(file)).toList();
    Outputs.prepare(files);
    if (!overwrite) {
      Outputs.refuseExisting(files);
    }
    // A measure that cannot be read must not cost an earlier file, nor leave one in the way.
    sampler.sampleValues();
    StandardOpenOption[] options =
        overwrite
            ? new StandardOpenOption[0]
            : new StandardOpenOption[] {StandardOpenOption.CREATE_NEW};
    try {
      for (Table table : tables) {
        writers.add(format.open(table, Files.newOutputStream(table.fileBeside(file), options)));
      }
    } catch (IOException e) {
      IOUtils.closeQuietly(writers.toArray(Closeable[]::new));
      throw Outputs.notWritten(file, e, REMEDY);
    }
    record(step());
  }

  /** The settings of a recorder. Not thread-safe. */
  public static final class Builder {
    private final World world;
    private final Measures measures;
    private List<Column> parameterColumns = List.of();
    private List<Object> parameterCells = List.of();
    private int run;
    private long every = 1;
    private boolean overwrite;

    private Builder(World world, Measures measures) {
      this.world = world;
      this.measures = measures;
    }

    /** Gives each row a column for each component of this record, as a {@link Model} has them. */
    public Builder parameters(Record parameters) {
      parameterColumns = Scalar.allOf(parameters.getClass()).stream().map(Scalar::column).toList();
      parameterCells = List.copyOf(Sweep.valuesOf(parameters).values());
      return this;
    }

    /** Sets the number in the column {@code run}. The default is 0. */
    public Builder run(int number) {
      this.run = number;
      return this;
    }

    /** Records only steps that are multiples of the interval. The default is 1. */
    public Builder every(long interval) {
      this.every = Sweep.atLeast(1, interval, "The interval");
      return this;
    }

    /** Allows replacing files that exist. */
    public Builder overwrite(boolean allowed) {
      this.overwrite = allowed;
      return this;
    }

    /**
     * Creates the file, and one beside it for each query, and records the world as it is now:
     * before any tick, that is step 0.
     *
     * @param file ends in {@code .csv} or {@code .parquet}
     * @throws GatunException if a file exists or cannot be written, or two columns have one name
     */
    public Recorder open(Path file) {
      List<Column> identity = new ArrayList<>();
      identity.add(new Column("run", Column.Type.INT));
      identity.add(new Column("seed", Column.Type.LONG));
      identity.addAll(parameterColumns);
      Recorder recorder = new Recorder(this, file);
      recorder.start(Sampler.tables(measures, identity, List.of()), overwrite);
      return recorder;
    }
  }
}
