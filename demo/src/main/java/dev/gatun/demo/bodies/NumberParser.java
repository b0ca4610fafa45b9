package dev.gatun.demo.bodies;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one file's numbers, whichever decimal mark and digit grouping it has.
 *
 * <p>{@code 1,234} can be read in two ways. So every number is first shown to {@link #learn}, and
 * those with one reading decide for the rest.
 */
final class NumberParser {
  /** Stands for a decimal mark that nothing has revealed. */
  static final char UNKNOWN = '?';

  private static final int MAX_LENGTH = 400;
  private static final Pattern NUMBER =
      Pattern.compile("([+-]?) ?([0-9.,][0-9.,' _]*?)(?:[eEdD]([+-]?[0-9]+))?");
  private static final Pattern DIGITS = Pattern.compile("[0-9]*");
  private static final Pattern GROUPED =
      Pattern.compile("[1-9][0-9]{0,2}([.,' _])(?:[0-9]{2,3}\\1)*[0-9]{3}");
  private static final Pattern TWO_READINGS = Pattern.compile("[1-9][0-9]{0,2}[.,][0-9]{3}");

  private final char usualMark;
  private boolean sawPoint;
  private boolean sawComma;

  /** Takes the decimal mark that this kind of file has when nothing in it says otherwise. */
  NumberParser(char usualMark) {
    this.usualMark = usualMark;
  }

  static boolean isNumber(String text) {
    return match(text).matches();
  }

  void learn(String text) {
    Matcher number = match(text);
    if (number.matches() && !hasTwoReadings(number)) {
      char mark = ownMark(number.group(2));
      sawPoint |= mark == '.';
      sawComma |= mark == ',';
    }
  }

  /** Returns a finite value, or throws a message about {@code what} on {@code line}. */
  double parse(String text, String what, int line) {
    if (text.isEmpty()) {
      throw LineErrors.at(line, what + " is empty. Give it a number.");
    }
    Matcher number = match(text);
    if (number.matches()) {
      String digits = number.group(2);
      char mark = hasTwoReadings(number) ? markOfFile(digits, what, line) : ownMark(digits);
      int split = digits.lastIndexOf(mark);
      String whole = split < 0 ? digits : digits.substring(0, split);
      String fraction = split < 0 ? "" : digits.substring(split + 1);
      if (GROUPED.matcher(whole).matches() && whole.indexOf(mark) < 0) {
        whole = whole.replaceAll("[^0-9]", "");
      }
      if (!(whole + fraction).isEmpty() && DIGITS.matcher(whole + fraction).matches()) {
        String exponent = number.group(3) == null ? "" : "e" + number.group(3);
        double value = Double.parseDouble(number.group(1) + whole + "." + fraction + exponent);
        if (Double.isInfinite(value)) {
          throw LineErrors.at(
              line, what + " is " + LineErrors.quote(text) + ", which is too large.");
        }
        return value;
      }
    }
    throw LineErrors.at(line, what + " is " + LineErrors.quote(text) + ", which is not a number.");
  }

  private char markOfFile(String digits, String what, int line) {
    if (sawPoint != sawComma) {
      return sawPoint ? '.' : ',';
    }
    if (!sawPoint && digits.indexOf(usualMark) >= 0) {
      return usualMark;
    }
    String decimal = digits.replace(',', '.');
    throw LineErrors.at(
        line,
        "%s is %s, which may have a decimal mark or a thousands mark. Write %s0 or %s."
            .formatted(what, LineErrors.quote(digits), decimal, decimal.replace(".", "")));
  }

  private static boolean hasTwoReadings(Matcher number) {
    return number.group(3) == null && TWO_READINGS.matcher(number.group(2)).matches();
  }

  /** The last mark is the decimal one, unless it repeats: then it groups digits. */
  private static char ownMark(String digits) {
    int last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
    if (last < 0) {
      return UNKNOWN;
    }
    char mark = digits.charAt(last);
    char other = mark == '.' ? ',' : '.';
    return digits.indexOf(mark) == last ? mark : other;
  }

  private static Matcher match(String text) {
    return NUMBER.matcher(text.length() > MAX_LENGTH ? "" : plain(text));
  }

  /** Undoes what word processors and spreadsheets do to a number. */
  private static String plain(String text) {
    String plain = text.replace('\u2212', '-').replace('\u2013', '-').replace('\u2019', '\'');
    if (plain.startsWith("'")) {
      return plain.substring(1);
    }
    if (plain.length() > 3 && plain.startsWith("=\"") && plain.endsWith("\"")) {
      return plain.substring(2, plain.length() - 1);
    }
    if (plain.startsWith("(") && plain.endsWith(")")) {
      return "-" + plain.substring(1, plain.length() - 1);
    }
    return plain;
  }
}
