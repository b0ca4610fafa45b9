package dev.gatun.experiment;

import static java.util.Objects.requireNonNull;

import dev.gatun.experiment.chart.Chart;
import dev.gatun.experiment.chart.Series;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sums up a sweep's rows for its chart, in memory that does not grow with runs or steps. A few
 * points each get a line over the steps. More would be a tangle, so then the last sample is shown
 * against each parameter that varies.
 */
final class Means {
  private static final int MOST_STEPS = 300;
  private static final int MOST_MARKS = 16;

  /** A parameter that varies. Many numbers share bins, and words are placed in their order. */
  private record Factor(int index, String name, List<String> words, Map<Object, Double> places) {}

  private final Sweep<?> sweep;
  private final List<Column> columns;
  private final int stepColumn;
  private final int[] numbers;
  private final List<Factor> factors = new ArrayList<>();
  private final boolean overSteps;
  private final long lastStep;
  private final long stride;

  /** For each number, a series for each point or each factor. */
  private final Series[][] series;

  private int runs;

  Means(Sweep<?> sweep) {
    this.sweep = sweep;
    this.columns = sweep.simulator().tables().getFirst().columns();
    this.stepColumn = columns.stream().map(Column::name).toList().indexOf("step");
    this.numbers =
        IntStream.range(stepColumn + 1, columns.size())
            .filter(i -> columns.get(i).type() != Column.Type.TEXT)
            .toArray();
    if (numbers.length == 0) {
      throw ExperimentError.BAD_SETTING.exception(
          "The model records no number to chart. Add a measure, or leave out the chart.");
    }
    IntStream.range(0, sweep.parameters().size()).forEach(this::addFactor);
    Simulator.Limits limits = sweep.simulator().limits();
    long samples = limits.steps() / limits.every();
    this.lastStep = samples * limits.every();
    this.stride = Math.max(1, Math.ceilDiv(samples, MOST_STEPS)) * limits.every();
    this.overSteps =
        factors.isEmpty() || (samples > 0 && sweep.design().size() <= Chart.MOST_SERIES);
    int each = !overSteps ? factors.size() : factors.isEmpty() ? 1 : sweep.design().size();
    this.series = new Series[numbers.length][each];
    for (Series[] row : series) {
      Arrays.setAll(row, _ -> new Series());
    }
  }

  private void addFactor(int index) {
    List<Object> values = List.copyOf(new LinkedHashSet<>(sweep.design().valuesOf(index)));
    if (values.size() < 2) {
      return;
    }
    Scalar parameter = sweep.parameters().get(index);
    Map<Object, Double> places = new HashMap<>();
    List<String> words = new ArrayList<>();
    if (Values.isNumber(parameter)) {
      DoubleSummaryStatistics all = values.stream().mapToDouble(Means::amount).summaryStatistics();
      double width = (all.getMax() - all.getMin()) / MOST_MARKS;
      for (Object value : values) {
        double bin = Math.min(MOST_MARKS - 1, Math.floor((amount(value) - all.getMin()) / width));
        boolean binned = values.size() > 2 * MOST_MARKS;
        places.put(value, binned ? all.getMin() + (bin + 0.5) * width : amount(value));
      }
    } else {
      for (Object value : values) {
        places.put(value, (double) words.size());
        words.add(value.toString());
      }
    }
    factors.add(new Factor(index, parameter.name(), words, places));
  }

  /** Takes a row of values of a run that did not fail. */
  void add(Run run, List<@Nullable Object> row) {
    long step = (Long) requireNonNull(row.get(stepColumn));
    runs += step == 0 ? 1 : 0;
    if (step != lastStep && (!overSteps || step % stride != 0)) {
      return;
    }
    for (int n = 0; n < numbers.length; n++) {
      Object cell = row.get(numbers[n]);
      if (cell == null) {
        continue;
      }
      if (overSteps) {
        int point = run.number() / sweep.replicates() % series[n].length;
        series[n][point].add((double) step, amount(cell));
        continue;
      }
      for (int f = 0; f < factors.size(); f++) {
        Factor factor = factors.get(f);
        Object value = run.parameters().get(factor.index());
        series[n][f].add(requireNonNull(factor.places().get(value)), amount(cell));
      }
    }
  }

  Chart chart() {
    List<Chart.Panel> panels = new ArrayList<>();
    for (int n = 0; n < numbers.length; n++) {
      String name = columns.get(numbers[n]).name();
      if (overSteps) {
        panels.add(new Chart.Panel(name, "step", List.of(), false, List.of(series[n])));
        continue;
      }
      for (int f = 0; f < factors.size(); f++) {
        Factor factor = factors.get(f);
        panels.add(
            new Chart.Panel(name, factor.name(), factor.words(), true, List.of(series[n][f])));
      }
    }
    int all = sweep.runs().size();
    String caption =
        "Mean ± one standard deviation%s, from %s %s%s"
            .formatted(
                overSteps ? " of the replicates" : " at step " + lastStep,
                runs,
                runs == 1 ? "run" : "runs",
                runs == all ? "" : "; %s more failed".formatted(all - runs));
    List<String> legend =
        overSteps && !factors.isEmpty()
            ? IntStream.range(0, sweep.design().size()).mapToObj(this::labelOf).toList()
            : List.of();
    int across = overSteps || factors.size() == 1 ? 2 : factors.size();
    return new Chart(caption, legend, panels, Math.min(across, panels.size()));
  }

  private String labelOf(int point) {
    List<Object> cells = sweep.design().point(point);
    StringJoiner label = new StringJoiner(", ");
    factors.forEach(factor -> label.add(factor.name() + " = " + cells.get(factor.index())));
    return label.toString();
  }

  private static double amount(Object cell) {
    return cell instanceof Boolean truth ? (truth ? 1 : 0) : ((Number) cell).doubleValue();
  }
}
