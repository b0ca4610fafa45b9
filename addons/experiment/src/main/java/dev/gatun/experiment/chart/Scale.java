package dev.gatun.experiment.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** An axis: the values at its ends, and the labels of its ticks by value. */
record Scale(double low, double high, Map<Double, String> ticks) {
  private static final int ABOUT_TICKS = 5;
  private static final int MOST_WORDS = 8;
  private static final int LONGEST_PLAIN_NUMBER = 8;

  /** Covers the values and a margin, with ticks at multiples of 1, 2 or 5 times a power of ten. */
  static Scale around(DoubleStream values, double margin) {
    double[] all = values.toArray();
    DoubleSummaryStatistics range = DoubleStream.of(all).summaryStatistics();
    double low = range.getCount() == 0 ? 0 : range.getMin();
    double high = range.getCount() == 0 ? 0 : range.getMax();
    double size = Math.max(Math.abs(low), Math.abs(high));
    boolean flat = high - low <= size * 1e-9 || size < 1e-300;
    double room = flat ? (size < 1e-300 ? 1 : size / 10) : (high - low) * margin;
    low -= room;
    high += room;

    boolean whole = DoubleStream.of(all).allMatch(value -> value == Math.rint(value));
    double rough = Math.max((high - low) / ABOUT_TICKS, whole ? 1 : 0);
    int power = (int) Math.floor(StrictMath.log10(rough));
    BigDecimal step =
        Stream.of(1, 2, 5, 10)
            .map(digit -> BigDecimal.valueOf(digit).scaleByPowerOfTen(power))
            .filter(each -> each.doubleValue() >= rough * 0.75)
            .findFirst()
            .orElseThrow();
    Map<Double, String> ticks = new LinkedHashMap<>();
    BigDecimal tick = BigDecimal.valueOf(low).divide(step, 0, RoundingMode.CEILING).multiply(step);
    for (; tick.doubleValue() <= high; tick = tick.add(step)) {
      BigDecimal plain = tick.round(MathContext.DECIMAL64).stripTrailingZeros();
      String text = plain.toPlainString();
      ticks.put(tick.doubleValue(), text.length() > LONGEST_PLAIN_NUMBER ? plain.toString() : text);
    }
    return new Scale(low, high, ticks);
  }

  /** Places words at 0, 1, 2 and so on, and labels as many as fit. */
  static Scale ofWords(List<String> words) {
    Map<Double, String> ticks = new LinkedHashMap<>();
    for (int i = 0; i < words.size(); i += Math.ceilDiv(words.size(), MOST_WORDS)) {
      ticks.put((double) i, words.get(i));
    }
    return new Scale(-0.5, words.size() - 0.5, ticks);
  }

  /** Returns a value's place, from 0 at the low end to 1 at the high one. */
  double place(double value) {
    return (value - low) / (high - low);
  }
}
