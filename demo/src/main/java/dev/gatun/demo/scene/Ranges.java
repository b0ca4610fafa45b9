package dev.gatun.demo.scene;

import java.math.BigDecimal;

/** Checks the parameters of a model. */
public final class Ranges {
  private Ranges() {}

  /** Throws unless a value is from one bound to another. */
  public static void check(String name, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new IllegalArgumentException(
          "%s must be from %s to %s".formatted(name, plain(least), plain(most)));
    }
  }

  private static String plain(double bound) {
    return BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
  }
}
