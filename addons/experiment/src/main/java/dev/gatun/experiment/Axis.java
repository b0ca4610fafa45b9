package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** The values that one parameter takes in a sweep: a list without repeats, or a range. */
final class Axis {
  private static final Pattern RANGE = Pattern.compile("(.+?)\\.\\.(?!\\.)([^:]+)(?::(.+))?");
  private static final CSVFormat LIST =
      CSVFormat.DEFAULT
          .builder()
          .setIgnoreSurroundingSpaces(true)
          // Together they make an empty item null, unless it is quoted.
          .setNullString("")
          .setQuoteMode(QuoteMode.ALL_NON_NULL)
          .get();
  private static final Pattern THOUSANDS = Pattern.compile("[0-9],\\s*0[0-9]{2}(?![0-9])");

  /** Both ends belong to it. */
  private record Range(BigDecimal low, BigDecimal high) {
    @Override
    public String toString() {
      return low + ".." + high;
    }
  }

  private final Scalar parameter;
  private final Set<Object> values = new LinkedHashSet<>();
  private final Set<Range> ranges = new LinkedHashSet<>();

  Axis(Scalar parameter) {
    this.parameter = parameter;
  }

  /** Takes a default as it is, which may be a value that nobody can type, such as infinity. */
  static Axis fixed(Scalar parameter, Object cell) {
    Axis axis = new Axis(parameter);
    axis.values.add(cell);
    return axis;
  }

  void add(Collection<?> more) {
    more.forEach(value -> values.add(Values.cell(parameter, value)));
  }

  /** Adds a list such as {@code 5, 10, 20..50:10}, in which text may be quoted as in CSV. */
  void addTyped(String list) {
    List<String> items = new ArrayList<>();
    try (CSVParser parser = CSVParser.parse(list, LIST)) {
      parser.forEach(line -> line.stream().filter(Objects::nonNull).forEach(items::add));
    } catch (IOException | UncheckedIOException _) {
      throw Values.refuse(parameter, list, "Put quotes around a whole value, or none.");
    }
    if (Values.isNumber(parameter) && THOUSANDS.matcher(list).find()) {
      throw Values.refuse(
          parameter, list, "A comma separates values, so write a thousand as 1000 or 1k.");
    } else if (items.isEmpty()) {
      throw Values.refuse(
          parameter, list, "Give at least one value, as in " + parameter.name() + "=VALUE.");
    }
    for (String item : items) {
      Matcher range = RANGE.matcher(item);
      if (Values.isNumber(parameter) && range.matches()) {
        addRange(range.group(1), range.group(2), range.group(3));
      } else {
        values.add(Values.cell(parameter, item));
      }
    }
  }

  void addRange(String from, String to, @Nullable String step) {
    if (!Values.isNumber(parameter)) {
      throw Values.refuse(parameter, from + ".." + to, "It is no number, so list its values.");
    }
    Range range = new Range(exact(from), exact(to));
    if (range.low().compareTo(range.high()) > 0) {
      throw Values.refuse(parameter, from + ".." + to, "Give the lower end first.");
    }
    if (step == null) {
      ranges.add(range);
    } else if (exact(step).signum() > 0) {
      values.addAll(steps(range, exact(step)));
    } else {
      throw Values.refuse(parameter, from + ".." + to + ":" + step, "Give a step above zero.");
    }
  }

  /** Returns the values for a grid, in which a range of whole numbers goes by ones. */
  List<Object> gridValues() {
    Set<Object> all = new LinkedHashSet<>(values);
    for (Range range : ranges) {
      if (!Values.isWhole(parameter)) {
        throw Values.refuse(
            parameter,
            range.toString(),
            "Give a grid the step too, as in 0..1:0.25, or ask for samples of a Latin hypercube.");
      }
      all.addAll(steps(range, BigDecimal.ONE));
    }
    return List.copyOf(all);
  }

  /** Returns whether a Latin hypercube has anything to choose here. */
  boolean varies() {
    return values.size() > 1 || !ranges.isEmpty();
  }

  /** Returns one value from each of so many equal strata, in rising order. */
  List<Object> strata(int count, Random random) {
    if (ranges.isEmpty()) {
      // The middle of each stratum gives the values as equal shares as they can have.
      List<Object> listed = List.copyOf(values);
      return LongStream.range(0, count)
          .mapToObj(i -> listed.get((int) ((2 * i + 1) * listed.size() / (2L * count))))
          .toList();
    }
    Range range = ranges.iterator().next();
    if (ranges.size() > 1 || !values.isEmpty()) {
      throw Values.refuse(
          parameter, range + ",...", "Give a Latin hypercube one range, or else a list.");
    }
    BigDecimal width = range.high().subtract(range.low());
    BigDecimal strata = BigDecimal.valueOf(count);
    List<Object> samples = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      BigDecimal place = BigDecimal.valueOf(i).add(BigDecimal.valueOf(random.nextDouble()));
      BigDecimal offset =
          Values.isWhole(parameter)
              ? width.add(BigDecimal.ONE).multiply(place).divide(strata, 0, RoundingMode.FLOOR)
              : width.multiply(place).divide(strata, MathContext.DECIMAL64);
      samples.add(Values.fit(parameter, range.low().add(offset).min(range.high())));
    }
    return samples;
  }

  /** Counts in decimals, so that 0.1..0.3:0.1 has the 0.3 that someone would type. */
  private List<Object> steps(Range range, BigDecimal step) {
    BigDecimal last = range.high().subtract(range.low()).divide(step, 0, RoundingMode.FLOOR);
    if (last.compareTo(BigDecimal.valueOf(Design.MAX_RUNS - values.size())) >= 0) {
      throw tooMany(range);
    }
    List<Object> all = new ArrayList<>();
    for (int i = 0; i <= last.intValue(); i++) {
      all.add(Values.fit(parameter, range.low().add(step.multiply(BigDecimal.valueOf(i)))));
    }
    return all;
  }

  /** Returns the number, if the parameter can hold it. */
  private BigDecimal exact(String text) {
    var _ = Values.cell(parameter, text);
    return Values.number(parameter, text);
  }

  private GatunException tooMany(Range range) {
    return ExperimentError.SWEEP_TOO_LARGE.exception(
        "%s=%s has more values than the %s runs that a sweep may have. Take a larger step, or samples of a Latin hypercube."
            .formatted(parameter.name(), range, Design.MAX_RUNS));
  }
}
