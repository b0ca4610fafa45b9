package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.Column;
import dev.gatun.experiment.table.Table;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Performs the runs of one sweep, here or, once serialized, in another process. It is for those who
 * write a {@link Runner}. Any number of threads may use it.
 *
 * <p>A run is first written as bytes and then read as rows, because each row says how the run
 * ended. Neither holds more than a row in memory.
 */
@SuppressWarnings("serial") // It is written as a Portable.
public final class Simulator implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MOST_CAUSES = 8;

  /** Precedes each row, to tell the end of the samples from a row that is cut short. */
  private static final int ROW = 'R';

  private static final List<Column> OUTCOME =
      List.of(new Column("status", Column.Type.TEXT), new Column("error", Column.Type.TEXT));

  private final Model<Record> model;
  private final Class<? extends Record> parameters;
  private final Limits limits;
  private final Measures measures;
  private final List<Table> tables;

  /** What all runs have in common. */
  record Limits(long steps, long every, long memoryBudget) implements Serializable {}

  /** A failure, and whether other runs may have caused it by taking the memory. */
  record Ending(@Nullable Failure failure, boolean lackedMemory) {}

  @SuppressWarnings("unchecked") // Only records of the given class reach the model.
  Simulator(Model<?> model, Class<? extends Record> parameters, Limits limits) {
    this.model = (Model<Record>) model;
    this.parameters = parameters;
    this.limits = limits;
    this.measures = Measures.of(model);
    List<Column> identity = new ArrayList<>();
    identity.add(new Column("run", Column.Type.INT));
    identity.add(new Column("replicate", Column.Type.INT));
    identity.add(new Column("seed", Column.Type.LONG));
    Scalar.allOf(parameters).forEach(parameter -> identity.add(parameter.column()));
    this.tables = Sampler.tables(measures, identity, OUTCOME);
  }

  /** Returns the table of named values, and then one for each recorded query. */
  public List<Table> tables() {
    return tables;
  }

  /**
   * Returns the table of a recorded query, or of {@link Table#VALUES}.
   *
   * @throws GatunException if the model records no such query
   */
  public Table table(String name) {
    for (Table table : tables) {
      if (table.name().equals(name)) {
        return table;
      }
    }
    List<String> known = tables.stream().skip(1).map(Table::name).toList();
    throw ExperimentError.BAD_SETTING.exception(
        "The model records no query \"%s\". %s".formatted(name, Names.hint(name, known)));
  }

  /**
   * Performs a run on this thread, and writes its samples. Whatever the model throws is returned.
   *
   * @return null if the run reached its last step
   * @throws IOException only if the stream does
   */
  public @Nullable Failure simulate(Run run, OutputStream samples) throws IOException {
    return simulate(run, samples, 1, Long.MAX_VALUE, () -> {}).failure();
  }

  /**
   * Returns a run's rows in one table, from what {@link #simulate} wrote and returned. A failed run
   * ends in a row of values that has the error. The iterator throws {@link UncheckedIOException} if
   * the input fails, and leaves the input open.
   */
  public Iterator<List<@Nullable Object>> rows(
      Run run, @Nullable Failure failure, Table table, InputStream samples) {
    int index = tables.indexOf(table);
    DataInputStream in = new DataInputStream(samples);
    Stream<List<@Nullable Object>> sampled =
        Stream.generate(() -> nextRow(run, failure, index, in)).takeWhile(row -> !row.isEmpty());
    if (failure == null || index != 0) {
      return sampled.iterator();
    }
    List<@Nullable Object> last = identityOf(run);
    last.add(failure.step());
    last.addAll(Collections.nCopies(measures.values().size(), null));
    last.addAll(List.of("failed", failure.message()));
    return Stream.concat(sampled, Stream.of(last)).iterator();
  }

  Model<?> model() {
    return model;
  }

  Limits limits() {
    return limits;
  }

  Ending simulate(Run run, OutputStream samples, int threads, long memory, Runnable afterStep)
      throws IOException {
    Encoder encoder = new Encoder(samples);
    long budget = Math.min(memory, limits.memoryBudget());
    long step = 0;
    try (World world = World.builder().seed(run.seed()).memoryBudget(budget).build()) {
      Record values = Scalar.construct(parameters, run.parameters());
      world.setResource(values);
      model.populate(values, world);
      ScheduleBuilder builder = Schedule.builder(world).threads(threads);
      model.addSystems(values, world, builder);
      try (Schedule schedule = builder.build()) {
        Sampler sampler = new Sampler(world, measures);
        sampler.sample(0, encoder);
        while (step < limits.steps()) {
          step++;
          schedule.tick(model.step());
          if (step % limits.every() == 0) {
            sampler.sample(step, encoder);
          }
          afterStep.run();
        }
      }
      return new Ending(null, false);
    } catch (Throwable thrown) {
      if (encoder.fault != null) {
        throw encoder.fault;
      }
      List<Throwable> causes =
          Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES).toList();
      return new Ending(
          new Failure(run.number(), step, describe(causes)),
          causes.stream().anyMatch(Simulator::isLackOfMemory));
    }
  }

  private static boolean isLackOfMemory(Throwable thrown) {
    return thrown instanceof OutOfMemoryError
        || (thrown instanceof GatunException refusal
            && refusal.code() == MemoryError.BUDGET_EXCEEDED);
  }

  /** Leaves out the stack, which depends on who runs the sweep. */
  private static String describe(List<Throwable> causes) {
    StringBuilder text = new StringBuilder();
    for (Throwable cause : causes) {
      String own = cause instanceof GatunException refusal ? refusal.detail() : cause.toString();
      if (!(cause instanceof InvocationTargetException) && text.indexOf(own) < 0) {
        text.append(text.isEmpty() ? "" : " Cause: ")
            .append(cause instanceof GatunException ? cause.getMessage() : own);
      }
    }
    return text.toString();
  }

  /** Returns the table's next row, or an empty one at the end. */
  private static List<@Nullable Object> nextRow(
      Run run, @Nullable Failure failure, int table, DataInputStream in) {
    try {
      while (in.read() == ROW) {
        boolean wanted = in.readInt() == table;
        List<@Nullable Object> row = identityOf(run);
        RowCodec.read(in, row);
        if (wanted) {
          row.add(failure == null ? "ok" : "failed");
          row.add(null);
          return row;
        }
      }
      return new ArrayList<>();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<@Nullable Object> identityOf(Run run) {
    List<@Nullable Object> row =
        new ArrayList<>(List.of(run.number(), run.replicate(), run.seed()));
    row.addAll(run.parameters());
    return row;
  }

  /** Passes on whole rows only, and keeps a fault of the stream apart from those of the model. */
  private static final class Encoder implements Sampler.Sink {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream data = new DataOutputStream(bytes);
    private final OutputStream out;
    private @Nullable IOException fault;

    Encoder(OutputStream out) {
      this.out = out;
    }

    @Override
    public void accept(int table, List<@Nullable Object> row) {
      try {
        bytes.reset();
        data.writeByte(ROW);
        data.writeInt(table);
        RowCodec.write(row, data);
        bytes.writeTo(out);
      } catch (IOException e) {
        fault = e;
        throw new UncheckedIOException(e);
      }
    }
  }

  private Object writeReplace() {
    if (model instanceof Serializable) {
      return new Portable(model, parameters, limits);
    }
    boolean stateless =
        Stream.<Class<?>>iterate(model.getClass(), Objects::nonNull, Class::getSuperclass)
            .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
            .allMatch(field -> Modifier.isStatic(field.getModifiers()));
    if (!stateless
        || Arrays.stream(model.getClass().getDeclaredConstructors())
            .noneMatch(constructor -> constructor.getParameterCount() == 0)) {
      throw ExperimentError.MODEL_NOT_PORTABLE.exception(
          "%s cannot be sent to another process. Make it Serializable, or give it no instance fields and a constructor without parameters."
              .formatted(model.getClass().getName()));
    }
    return new Portable(model.getClass(), parameters, limits);
  }

  /** Holds a model that is serializable, or else its class. */
  private record Portable(Object model, Class<? extends Record> parameters, Limits limits)
      implements Serializable {
    private Object readResolve() {
      if (!(model instanceof Class<?> type)) {
        return new Simulator((Model<?>) model, parameters, limits);
      }
      try {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return new Simulator((Model<?>) constructor.newInstance(), parameters, limits);
      } catch (ReflectiveOperationException e) {
        throw ExperimentError.MODEL_NOT_PORTABLE.exception(
            "%s cannot be made in this process. Mend the cause, or make it Serializable."
                .formatted(type.getName()),
            e);
      }
    }
  }
}
