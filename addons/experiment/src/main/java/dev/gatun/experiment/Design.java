package dev.gatun.experiment;

import dev.gatun.experiment.error.ExperimentError;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The points of a sweep. Each is a cell for each parameter, in the order of the record. */
final class Design {
  static final int MAX_RUNS = 1_000_000;

  private final List<List<Object>> columns;
  private final int size;
  private final boolean grid;

  /** For each point of a hypercube, how many earlier ones are equal to it. */
  private final int[] repeats;

  private Design(List<List<Object>> columns, int size, boolean grid) {
    this.columns = columns;
    this.size = size;
    this.grid = grid;
    this.repeats = new int[grid ? 0 : size];
    Map<List<Object>, Integer> seen = new HashMap<>();
    for (int i = 0; i < repeats.length; i++) {
      repeats[i] = seen.merge(point(i), 1, Integer::sum) - 1;
    }
  }

  /** Returns every combination. The last parameter changes fastest. */
  static Design grid(List<List<Object>> values, int replicates) {
    BigInteger points =
        values.stream()
            .map(each -> BigInteger.valueOf(each.size()))
            .reduce(BigInteger.ONE, BigInteger::multiply);
    checkSize(points, replicates);
    return new Design(values, points.intValueExact(), true);
  }

  /** Pairs the strata at random. Each axis has its own draws, so one more disturbs no other. */
  static Design latinHypercube(
      List<Scalar> parameters, List<Axis> axes, int samples, int replicates, long seed) {
    checkSize(BigInteger.valueOf(samples), replicates);
    if (axes.stream().noneMatch(Axis::varies)) {
      throw ExperimentError.BAD_SETTING.exception(
          "A Latin hypercube has nothing to sample. Give a parameter a range, such as 5..20.");
    }
    List<List<Object>> columns = new ArrayList<>();
    for (int i = 0; i < axes.size(); i++) {
      // The algorithms of Random and of shuffle are specified, so every JVM draws the same.
      Random random = new Random(Seeds.of(seed, 0, List.of(parameters.get(i).name())));
      List<Object> column = new ArrayList<>(axes.get(i).strata(samples, random));
      Collections.shuffle(column, random);
      columns.add(column);
    }
    return new Design(columns, samples, false);
  }

  private static void checkSize(BigInteger points, int replicates) {
    BigInteger runs = points.multiply(BigInteger.valueOf(replicates));
    if (runs.compareTo(BigInteger.valueOf(MAX_RUNS)) > 0) {
      throw ExperimentError.SWEEP_TOO_LARGE.exception(
          "The sweep has %s runs, and the limit is %s. Take fewer values or replicates, or split it."
              .formatted(runs, MAX_RUNS));
    }
  }

  int size() {
    return size;
  }

  boolean isGrid() {
    return grid;
  }

  /** Returns a parameter's values: those of its axis in a grid, or else one for each point. */
  List<Object> valuesOf(int parameter) {
    return columns.get(parameter);
  }

  List<Object> point(int index) {
    Object[] cells = new Object[columns.size()];
    int rest = index;
    for (int i = cells.length - 1; i >= 0; i--) {
      List<Object> column = columns.get(i);
      cells[i] = column.get(grid ? rest % column.size() : index);
      rest /= column.size();
    }
    return List.of(cells);
  }

  /** Whole numbers can make a hypercube visit a point again, which must not repeat its seeds. */
  int earlierVisits(int index) {
    return grid ? 0 : repeats[index];
  }
}
