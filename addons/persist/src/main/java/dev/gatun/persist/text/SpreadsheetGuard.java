package dev.gatun.persist.text;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows which text a spreadsheet or pandas may take for something else, in any language. */
final class SpreadsheetGuard {
  /** Unicode counts these numerals as letters. */
  private static final String HAN_DIGITS = "零一二三四五六七八九十";

  private static final Pattern LONG_WORD =
      Pattern.compile("[\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}]{4,}");

  /** No shape tells a boolean or a month from a name, so those come from the locales' own data. */
  private static final Set<String> VALUES =
      Stream.concat(
              words("booleans.txt"),
              Stream.of("na", "nan", "n/a", "null", "none", "inf", "infinity"))
          .map(SpreadsheetGuard::fold)
          .collect(Collectors.toUnmodifiableSet());

  private static final NavigableSet<String> DATE_WORDS =
      new TreeSet<>(words("date-words.txt").toList());

  private SpreadsheetGuard() {}

  /** Every date, time, amount and number has a numeral. */
  static boolean mayConvert(String text) {
    String folded = fold(text);
    return mayBeFormula(text)
        || VALUES.contains(folded)
        || (text.codePoints().anyMatch(SpreadsheetGuard::isNumeral) && !startsAsAName(folded));
  }

  static boolean mayBeFormula(String text) {
    return !text.isEmpty() && !Character.isLetter(text.codePointAt(0));
  }

  /** A short word may be a currency, and a month may be cut anywhere. */
  private static boolean startsAsAName(String folded) {
    Matcher word = LONG_WORD.matcher(folded);
    if (!word.lookingAt()) {
      return false;
    }
    String next = DATE_WORDS.ceiling(word.group());
    return next == null || !next.startsWith(word.group());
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

  private static Stream<String> words(String file) {
    try (InputStream in = requireNonNull(SpreadsheetGuard.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
