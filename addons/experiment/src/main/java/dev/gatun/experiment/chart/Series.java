package dev.gatun.experiment.chart;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The mean and the standard deviation of y at each x, by Welford's method. */
public final class Series {
  /** The deviation is the sample's, and 0 for a single value. */
  record Point(double x, double mean, double deviation) {
    double low() {
      return mean - deviation;
    }

    double high() {
      return mean + deviation;
    }
  }

  private static final class Moments {
    long count;
    double mean;
    double squares;
  }

  private final Map<Double, Moments> moments = new TreeMap<>();

  /** Leaves out NaN and the infinities. */
  public void add(double x, double y) {
    if (Double.isFinite(x) && Double.isFinite(y)) {
      Moments at = moments.computeIfAbsent(x, _ -> new Moments());
      double step = y - at.mean;
      at.mean += step / ++at.count;
      at.squares += step * (y - at.mean);
    }
  }

  /** Returns the points by x, without those whose spread has overflowed. */
  List<Point> points() {
    return moments.entrySet().stream()
        .map(entry -> {
          Moments at = entry.getValue();
          double variance = at.squares / Math.max(1, at.count - 1);
          return new Point(entry.getKey(), at.mean, Math.sqrt(variance));
        })
        .filter(point -> Double.isFinite(point.low() * 4) && Double.isFinite(point.high() * 4))
        .toList();
  }
}
