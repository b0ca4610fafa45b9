package dev.gatun.demo.bodies;

import static java.util.Map.entry;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a colour as {@code 0xRRGGBB}. */
final class Colours {
  private static final Pattern HEX = Pattern.compile("(?:#|0x)?([0-9a-f]{6})");
  private static final Pattern SHORT_HEX = Pattern.compile("#([0-9a-f])([0-9a-f])([0-9a-f])");
  private static final Pattern TRIPLE =
      Pattern.compile("(?:rgb)?\\(? *([0-9]{1,3})[ ,;]+([0-9]{1,3})[ ,;]+([0-9]{1,3}) *\\)?");
  private static final Map<String, Integer> NAMES =
      Map.ofEntries(
          entry("black", 0x000000),
          entry("white", 0xFFFFFF),
          entry("grey", 0x808080),
          entry("gray", 0x808080),
          entry("silver", 0xC0C0C0),
          entry("red", 0xFF0000),
          entry("orange", 0xFFA500),
          entry("gold", 0xFFD700),
          entry("yellow", 0xFFFF00),
          entry("green", 0x008000),
          entry("lime", 0x00FF00),
          entry("teal", 0x008080),
          entry("cyan", 0x00FFFF),
          entry("lightblue", 0xADD8E6),
          entry("blue", 0x0000FF),
          entry("navy", 0x000080),
          entry("purple", 0x800080),
          entry("violet", 0xEE82EE),
          entry("magenta", 0xFF00FF),
          entry("pink", 0xFFC0CB),
          entry("brown", 0xA52A2A),
          entry("tan", 0xD2B48C));

  private Colours() {}

  static boolean isHex(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return HEX.matcher(lower).matches() || SHORT_HEX.matcher(lower).matches();
  }

  /** Reads a name, hexadecimal digits or three channels. An empty cell has no colour. */
  static OptionalInt parse(String text, int line) {
    if (text.isEmpty()) {
      return OptionalInt.empty();
    }
    String lower = text.toLowerCase(Locale.ROOT);
    Integer named = NAMES.get(lower.replace(" ", ""));
    if (named != null) {
      return OptionalInt.of(named);
    }
    Matcher hex = HEX.matcher(SHORT_HEX.matcher(lower).matches() ? doubled(lower) : lower);
    if (hex.matches()) {
      return OptionalInt.of(Integer.parseInt(hex.group(1), 16));
    }
    Matcher triple = TRIPLE.matcher(lower);
    if (triple.matches()) {
      return ofChannels(List.of(triple.group(1), triple.group(2), triple.group(3)), line);
    }
    throw LineErrors.at(
        line,
        "the colour %s is not known. Write it as #ff8800, as 255 136 0, or as a name like orange."
            .formatted(LineErrors.quote(text)));
  }

  /** Reads red, green and blue from 0 to 255. Three empty cells have no colour. */
  static OptionalInt ofChannels(List<String> channels, int line) {
    if (channels.stream().allMatch(String::isEmpty)) {
      return OptionalInt.empty();
    }
    int colour = 0;
    for (String channel : channels) {
      double value = parseChannel(channel, line);
      if (value < 0 || value > 255 || value != Math.rint(value)) {
        throw LineErrors.at(
            line,
            "the colour channel "
                + LineErrors.quote(channel)
                + " is not a whole number from 0 to 255.");
      }
      colour = colour << 8 | (int) value;
    }
    return OptionalInt.of(colour);
  }

  // A channel is too small for a thousands mark, so any mark in it is a decimal one.
  private static double parseChannel(String channel, int line) {
    return new NumberParser('.').parse(channel.replace(',', '.'), "a colour channel", line);
  }

  private static String doubled(String shortHex) {
    return SHORT_HEX.matcher(shortHex).replaceFirst("$1$1$2$2$3$3");
  }
}
