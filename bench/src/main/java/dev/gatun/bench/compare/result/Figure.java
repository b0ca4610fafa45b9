package dev.gatun.bench.compare.result;

import java.util.Locale;

/**
 * A measured value.
 *
 * @param value the mean
 * @param error half of its 99.9% interval
 */
public record Figure(double value, double error) {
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
