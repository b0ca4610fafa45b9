package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns what a person typed, or a program passed, into a cell of a parameter's type. */
final class Values {
  /** The exponent is short, because exact arithmetic on 1e999999999 would never end. */
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?([0-9]{1,400}(\\.[0-9]{0,400})?|\\.[0-9]{1,400})(e[-+]?[0-9]{1,3})?");

  private static final List<String> YES = List.of("true", "yes", "on", "1");
  private static final List<String> NO = List.of("false", "no", "off", "0");

  private Values() {}

  static Object cell(Scalar parameter, Object value) {
    String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
    return switch (parameter.column().type()) {
      case BOOLEAN -> truth(parameter, text);
      case TEXT -> parameter.javaType().isEnum() ? constant(parameter, text) : text;
      case INT, LONG, FLOAT, DOUBLE -> fit(parameter, number(parameter, text));
    };
  }

  /** Takes a parameter that is a number. */
  static Object fit(Scalar parameter, BigDecimal number) {
    try {
      return switch (parameter.column().type()) {
        case INT -> number.intValueExact();
        case LONG -> number.longValueExact();
        case FLOAT -> finite(parameter, number, number.floatValue());
        default -> finite(parameter, number, number.doubleValue());
      };
    } catch (ArithmeticException _) {
      throw notANumber(parameter, number.toString());
    }
  }

  /** Takes 1500, 1_500, 1.5k and 1.5e3, and keeps decimals exact. */
  static BigDecimal number(Scalar parameter, String text) {
    String plain =
        text.strip()
            .toLowerCase(Locale.ROOT)
            .replace("_", "")
            .replaceFirst("k$", "e3")
            .replaceFirst("m$", "e6");
    if (!NUMBER.matcher(plain).matches()) {
      throw notANumber(parameter, text);
    }
    return new BigDecimal(plain);
  }

  static boolean isWhole(Scalar parameter) {
    return parameter.column().type() == Column.Type.INT
        || parameter.column().type() == Column.Type.LONG;
  }

  static boolean isNumber(Scalar parameter) {
    return parameter.column().type() != Column.Type.BOOLEAN
        && parameter.column().type() != Column.Type.TEXT;
  }

  static GatunException refuse(Scalar parameter, String text, String remedy) {
    return ExperimentError.BAD_VALUE.exception(
        "%s cannot be \"%s\". %s".formatted(parameter.name(), text.strip(), remedy));
  }

  private static Number finite(Scalar parameter, BigDecimal exact, Number value) {
    if (!Double.isFinite(value.doubleValue())) {
      throw refuse(
          parameter, exact.toString(), "Give a number that a " + parameter.javaType() + " holds.");
    }
    return value;
  }

  private static boolean truth(Scalar parameter, String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    if (!YES.contains(word) && !NO.contains(word)) {
      throw refuse(parameter, text, Names.hint(text, List.of("true", "false")));
    }
    return YES.contains(word);
  }

  private static String constant(Scalar parameter, String text) {
    return Names.find(text, parameter.constants())
        .orElseThrow(() -> refuse(parameter, text, Names.hint(text, parameter.constants())));
  }

  private static GatunException notANumber(Scalar parameter, String text) {
    if (text.matches(".*[0-9]\\s*(-|:|to)\\s*[0-9].*")) {
      return refuse(parameter, text, "Write a range with two dots, as in 5..20 or 0..1:0.25.");
    }
    return refuse(
        parameter,
        text,
        isWhole(parameter)
            ? "Give a whole number that fits in %s bits."
                .formatted(parameter.javaType() == int.class ? Integer.SIZE : Long.SIZE)
            : "Give a number such as 0.25 or 1e-3.");
  }
}
