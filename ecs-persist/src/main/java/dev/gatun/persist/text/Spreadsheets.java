package dev.gatun.persist.text;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows which text a spreadsheet or pandas may take for something else, in any language. */
final class Spreadsheets {
  /** Unicode counts these numerals as letters. */
  private static final String HAN_DIGITS = "零一二三四五六七八九十";

  /** No shape tells a boolean from a name, so those come from the locales' own data. */
  private static final Set<String> WORDS =
      Stream.concat(booleans(), Stream.of("na", "nan", "n/a", "null", "none", "inf", "infinity"))
          .map(Spreadsheets::fold)
          .collect(Collectors.toUnmodifiableSet());

  private Spreadsheets() {}

  /** Every date, time, amount and number has a numeral, whatever words stand around it. */
  static boolean mayConvert(String text) {
    return mayBeFormula(text)
        || text.codePoints().anyMatch(Spreadsheets::isNumeral)
        || WORDS.contains(fold(text));
  }

  static boolean mayBeFormula(String text) {
    return !text.isEmpty() && !Character.isLetter(text.codePointAt(0));
  }

  private static boolean isNumeral(int c) {
    return switch (Character.getType(c)) {
      case Character.DECIMAL_DIGIT_NUMBER, Character.LETTER_NUMBER, Character.OTHER_NUMBER -> true;
      default -> HAN_DIGITS.indexOf(c) >= 0;
    };
  }

  /** Upper case, as that joins the two forms of the Greek sigma and of the Turkish i. */
  private static String fold(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).strip().toUpperCase(Locale.ROOT);
  }

  private static Stream<String> booleans() {
    try (InputStream in = requireNonNull(Spreadsheets.class.getResourceAsStream("booleans.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
