package dev.gatun.demo.run;

import dev.gatun.render.asset.Picture;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options as people type them. */
public final class OptionValues {
  private static final int MAX_THREADS = 1024;
  private static final Pattern GROUPED = Pattern.compile("[0-9]{1,3}([_,][0-9]{3})+");
  private static final Pattern SCALED =
      Pattern.compile("([0-9]{1,20})|([0-9]{1,20}(?:\\.[0-9]{1,9})?)(k|m|e[0-9])");
  private static final Pattern SIZE = Pattern.compile("([0-9]{1,9}) ?[xX×*] ?([0-9]{1,9})");

  private OptionValues() {}

  record Size(int width, int height) {}

  /** A count of at least 1. */
  public static final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return count(text, 1, Integer.MAX_VALUE);
    }
  }

  /** A count of frames or steps, which may be 0. */
  public static final class Frames implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return count(text, 0, Integer.MAX_VALUE);
    }
  }

  /** A count of threads. */
  public static final class Threads implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return count(text, 1, MAX_THREADS);
    }
  }

  static final class Sizes implements ITypeConverter<Size> {
    @Override
    public Size convert(String text) {
      Matcher size = SIZE.matcher(text.strip());
      if (!size.matches()) {
        throw new TypeConversionException("'" + text + "' is not a size such as 1280x720");
      }
      return new Size(
          count(size.group(1), 1, Picture.MAX_SIDE), count(size.group(2), 1, Picture.MAX_SIDE));
    }
  }

  /** Takes 1500000, 1,500,000, 1_500_000, 1500k, 1.5M and 1.5e6. */
  private static int count(String text, int least, int most) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    if (GROUPED.matcher(plain).matches()) {
      plain = plain.replaceAll("[_,]", "");
    }
    if (SCALED.matcher(plain).matches()) {
      double value = new BigDecimal(plain.replace("k", "e3").replace("m", "e6")).doubleValue();
      if (value >= least && value <= most && value == Math.rint(value)) {
        return (int) value;
      }
    }
    throw new TypeConversionException(
        "'%s' is not a whole number from %s to %s".formatted(text, least, most));
  }
}
