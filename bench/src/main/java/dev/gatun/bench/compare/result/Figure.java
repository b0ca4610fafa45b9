package dev.gatun.bench.compare.result;

import java.util.Locale;
import org.openjdk.jmh.util.Statistics;

/**
 * A measured value.
 *
 * @param value the mean
 * @param error half of its 99.9% interval
 */
public record Figure(double value, double error) {
  private static final double CONFIDENCE = 0.999;

  public static Figure of(Statistics samples) {
    return new Figure(samples.getMean(), samples.getMeanErrorAt(CONFIDENCE));
  }

  /** Returns the quotient. The two errors are taken as independent. */
  public Figure over(Figure other) {
    double ratio = value / other.value;
    return new Figure(ratio, ratio * Math.hypot(error / value, other.error / other.value));
  }

  @Override
  public String toString() {
    int decimals = value >= 100 ? 0 : value >= 10 ? 1 : 2;
    double shown = Math.max(error, Math.pow(10, -decimals));
    return String.format(Locale.ROOT, "%,." + decimals + "f ± %,." + decimals + "f", value, shown);
  }
}
