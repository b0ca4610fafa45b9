package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The runs of a model over a grid or a Latin hypercube of parameters. It is immutable, and all its
 * points have been checked. A {@link SweepJob} runs it.
 *
 * {@snippet :
 * Sweep<Rules> sweep =
 *     Sweep.builder(new Wolves(), Rules.DEFAULT).vary("regrowth", 5, 10, 20).replicates(4).build();
 * SweepJob.of(sweep, Path.of("runs.csv")).run();
 * }
 *
 * @param <P> the record of parameters
 */
public final class Sweep<P extends Record> {
  /** The most runs in one sweep. */
  public static final int MAX_RUNS = Design.MAX_RUNS;

  private final Class<P> type;
  private final List<Scalar> parameters;
  private final Design design;
  private final int replicates;
  private final long seed;
  private final Simulator simulator;

  private Sweep(Builder<P> builder, Design design) {
    this.type = builder.type;
    this.parameters = builder.parameters;
    this.design = design;
    this.replicates = builder.replicates;
    this.seed = builder.seed;
    this.simulator =
        new Simulator(
            builder.model,
            type,
            new Simulator.Limits(builder.steps, builder.every, builder.memoryBudget));
    for (int point = 0; point < design.size(); point++) {
      var _ = recordOf(design.point(point));
    }
  }

  /** Starts a sweep in which each parameter that is not varied has its value in the defaults. */
  public static <P extends Record> Builder<P> builder(Model<P> model, P defaults) {
    return new Builder<>(model, defaults);
  }

  /**
   * Returns the seed that a run with these parameters has in every sweep of this base seed. It has
   * 48 bits, and depends on the parameters' names and values, but not on their order.
   */
  public static long seedOf(long baseSeed, Record parameters, int replicate) {
    List<Object> cells = List.copyOf(valuesOf(parameters).values());
    return Seeds.ofRun(baseSeed, replicate, Scalar.allOf(parameters.getClass()), cells);
  }

  /** Returns a record's parameters by name and in order, as their columns hold them. */
  public static Map<String, Object> valuesOf(Record parameters) {
    Map<String, Object> values = new LinkedHashMap<>();
    Scalar.allOf(parameters.getClass())
        .forEach(each -> values.put(each.name(), defaultOf(each, parameters)));
    return values;
  }

  /** Returns the runs in the order of their rows. The list makes each when it is asked for it. */
  public List<Run> runs() {
    return new Runs(design.size() * replicates, this::run);
  }

  /** Returns a run's parameters as their record. */
  public P parametersOf(Run run) {
    return recordOf(run.parameters());
  }

  /** Returns what performs the runs, and knows their tables. */
  public Simulator simulator() {
    return simulator;
  }

  List<Scalar> parameters() {
    return parameters;
  }

  Design design() {
    return design;
  }

  int replicates() {
    return replicates;
  }

  long seed() {
    return seed;
  }

  private Run run(int number) {
    int point = number / replicates;
    int replicate = design.earlierVisits(point) * replicates + number % replicates;
    List<Object> cells = design.point(point);
    return new Run(number, replicate, Seeds.ofRun(seed, replicate, parameters, cells), cells);
  }

  private P recordOf(List<Object> cells) {
    try {
      return Scalar.construct(type, cells);
    } catch (InvocationTargetException e) {
      StringJoiner point = new StringJoiner(", ");
      for (int i = 0; i < cells.size(); i++) {
        point.add(parameters.get(i).name() + "=" + cells.get(i));
      }
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      String reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
      throw ExperimentError.BAD_VALUE.exception(
          "%s. The model refuses %s. Give other values."
              .formatted(reason.replaceFirst("\\.$", ""), point),
          cause);
    }
  }

  private static Object defaultOf(Scalar parameter, Record record) {
    Object cell = parameter.cellOf(record);
    if (cell == null) {
      throw Values.refuse(parameter, "null", "Give it a value.");
    }
    return cell;
  }

  /** A list of runs that holds none. */
  static final class Runs extends AbstractList<Run> implements RandomAccess {
    private final int size;
    private final IntFunction<Run> run;

    Runs(int size, IntFunction<Run> run) {
      this.size = size;
      this.run = run;
    }

    @Override
    public Run get(int index) {
      return run.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
      return size;
    }
  }

  /**
   * The settings of a sweep. Names and enum constants match in any letter case. Values for one
   * parameter add up, without repeats. Each method throws a {@link GatunException} for an unknown
   * name or a value that does not fit. Not thread-safe.
   *
   * @param <P> the record of parameters
   */
  public static final class Builder<P extends Record> {
    private final Model<P> model;
    private final P defaults;
    private final Class<P> type;
    private final List<Scalar> parameters;
    private final Map<String, Axis> axes = new LinkedHashMap<>();
    private int samples;
    private int replicates = 1;
    private long steps = 100;
    private long every = 1;
    private long seed = 1;
    private long memoryBudget = Long.MAX_VALUE;

    @SuppressWarnings("unchecked") // A record's class is final.
    private Builder(Model<P> model, P defaults) {
      this.model = model;
      this.defaults = defaults;
      this.type = (Class<P>) defaults.getClass();
      this.parameters = Scalar.allOf(type);
    }

    /** Gives a parameter these values, or those of one array of numbers. */
    public Builder<P> vary(String parameter, Object... values) {
      if (values.length == 1 && values[0].getClass().isArray()) {
        IntStream places = IntStream.range(0, Array.getLength(values[0]));
        return vary(parameter, places.mapToObj(i -> Array.get(values[0], i)).toList());
      }
      return vary(parameter, List.of(values));
    }

    /** Gives a parameter the values of a collection, in its order. */
    public Builder<P> vary(String parameter, Collection<?> values) {
      atLeast(1, values.size(), "The count of values for " + parameter);
      axis(parameter).add(values);
      return this;
    }

    /**
     * Gives a parameter a range, with both ends. A Latin hypercube samples it. A grid takes each
     * whole number in it, and refuses it for a {@code float} or {@code double}.
     */
    public Builder<P> between(String parameter, Number low, Number high) {
      axis(parameter).addRange(low.toString(), high.toString(), null);
      return this;
    }

    /**
     * Takes values as a command line gives them: {@code "regrowth=5,10,20"}, a range as in {@code
     * "birth=0.1..0.5"}, or one with a step as in {@code "birth=0.1..0.5:0.1"}.
     */
    public Builder<P> set(String assignment) {
      String[] sides = assignment.split("=", 2);
      axis(sides[0]).addTyped(sides.length == 2 ? sides[1] : "");
      return this;
    }

    /** Takes so many points of a Latin hypercube, instead of the full grid. */
    public Builder<P> latinHypercube(int points) {
      this.samples = (int) atLeast(1, points, "The count of samples");
      return this;
    }

    /** Sets the runs at each point. The default is 1. */
    public Builder<P> replicates(int count) {
      this.replicates = (int) atLeast(1, count, "The count of replicates");
      return this;
    }

    /** Sets the ticks of each run. The default is 100. */
    public Builder<P> steps(long count) {
      this.steps = atLeast(0, count, "The count of steps");
      return this;
    }

    /** Records step 0 and each multiple of the interval. The default is 1. */
    public Builder<P> every(long interval) {
      this.every = atLeast(1, interval, "The interval");
      return this;
    }

    /** Sets the base seed of the runs and of a hypercube's draws. The default is 1. */
    public Builder<P> seed(long baseSeed) {
      this.seed = baseSeed;
      return this;
    }

    /** Fails a run whose world needs more native memory than this. */
    public Builder<P> memoryBudget(long bytes) {
      this.memoryBudget = atLeast(0, bytes, "The memory budget");
      return this;
    }

    /**
     * Returns the sweep, and runs nothing.
     *
     * @throws GatunException if it is too large, two columns have one name, or the record's
     *     constructor refuses a point
     */
    public Sweep<P> build() {
      List<Axis> all = new ArrayList<>();
      for (Scalar parameter : parameters) {
        Axis axis = axes.get(parameter.name());
        all.add(axis != null ? axis : Axis.fixed(parameter, defaultOf(parameter, defaults)));
      }
      return new Sweep<>(
          this,
          samples == 0
              ? Design.grid(all.stream().map(Axis::gridValues).toList(), replicates)
              : Design.latinHypercube(parameters, all, samples, replicates, seed));
    }

    private Axis axis(String typed) {
      List<String> names = parameters.stream().map(Scalar::name).toList();
      String name =
          Names.find(typed, names)
              .orElseThrow(() ->
                  ExperimentError.UNKNOWN_PARAMETER.exception(
                      "There is no parameter \"%s\". %s"
                          .formatted(typed.strip(), Names.hint(typed, names))));
      return axes.computeIfAbsent(name, _ -> new Axis(parameters.get(names.indexOf(name))));
    }
  }

  static long atLeast(long least, long value, String what) {
    if (value < least) {
      throw ExperimentError.BAD_SETTING.exception(
          "%s is %s. Give at least %s.".formatted(what, value, least));
    }
    return value;
  }
}
