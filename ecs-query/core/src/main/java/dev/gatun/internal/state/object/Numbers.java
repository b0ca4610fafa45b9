package dev.gatun.internal.state.object;

import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the number that a node holds. A scene's decimals stay exact until their type is known. */
public final class Numbers {
  private Numbers() {}

  /** Returns the node as a whole number, or null if it is none or has over 20 digits. */
  public static java.math.@Nullable BigInteger whole(@Nullable Object node) {
    if (!(node instanceof Number number) || !Double.isFinite(number.doubleValue())) {
      return null;
    }
    BigDecimal exact =
        (node instanceof Float || node instanceof Double
                ? new BigDecimal(number.doubleValue())
                : new BigDecimal(number.toString()))
            .stripTrailingZeros();
    return exact.scale() > 0 || exact.precision() - (long) exact.scale() > 20
        ? null
        : exact.toBigInteger();
  }

  /** Returns the node as a float or a double, or null if it is no number or too large for one. */
  public static @Nullable Number real(@Nullable Object node, boolean single) {
    Number number =
        switch (node) {
          case Number given -> given;
          case String word when Set.of("NaN", "Infinity", "-Infinity").contains(word) ->
              Double.valueOf(word);
          case null, default -> null;
        };
    if (number == null) {
      return null;
    }
    Number result = single ? (Number) number.floatValue() : (Number) number.doubleValue();
    boolean wasFinite = number instanceof BigDecimal || Double.isFinite(number.doubleValue());
    return wasFinite && !Double.isFinite(result.doubleValue()) ? null : result;
  }
}
