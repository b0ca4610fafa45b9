package dev.gatun.render;

import dev.gatun.render.component.Color;
import dev.gatun.render.error.RenderError;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns values into colours: a gradient over a range, or a palette with a colour for each whole
 * number. Colours may be translucent. Immutable.
 *
 * {@snippet :
 * ColorMap smoke = ColorMap.gradient(new Color(1, 1, 1, 0), Color.white());
 * ColorMap terrain = ColorMap.palette(Color.srgb(0x2060C0), Color.srgb(0x40A040));
 * }
 */
public final class ColorMap {
  private static final Color MAGENTA = Color.of(1, 0, 1);
  private static final int MAX_COLORS = 65_536;

  // Viridis and inferno are 33 even samples of the tables of mpl-colormaps, by Nathaniel Smith and
  // Stéfan van der Walt, who waived their rights under CC0: https://github.com/BIDS/colormap

  /**
   * From dark violet through green to yellow, in steps that look even, also to the colour-blind.
   */
  public static final ColorMap VIRIDIS =
      ofHex(
          """
          440154 470D60 48186A 482374 472D7B 453681 424086 3F4989 3B528B 375A8D 33638D
          2F6A8E 2C728E 297A8E 26818E 23898E 21908C 1F988B 1F9F88 21A685 28AE80 31B57B
          3EBC74 4CC26C 5DC963 6ECE58 82D34C 96D83F ABDC32 C0DF24 D5E21A EAE51A FDE725
          """);

  /** From black through violet and orange to pale yellow, in steps that look even. */
  public static final ColorMap INFERNO =
      ofHex(
          """
          000004 040312 0B0724 150B37 210C4A 2E0A5A 3C0965 4A0C6B 57106D 63146E 70196E
          7D1E6D 89226A 962766 A32B61 AF315C BB3755 C63E4D D14644 DB4F3B E35932 EB6528
          F1711E F67F14 F98D0A FB9C06 FCAB0F FBBA1F F9CA32 F5D949 F2E865 F3F586 FCFFA4
          """);

  /** From black to white. */
  public static final ColorMap GREYS = ofHex("000000 FFFFFF");

  /** From blue through white to red, for values on both sides of the middle of their range. */
  public static final ColorMap BLUE_RED = ofHex("1C3F94 6FA0D6 F5F5F5 E28468 8E1424");

  /**
   * A colour of a gradient.
   *
   * @param position from 0 at the low end of the range to 1 at the high end
   */
  public record Stop(double position, Color color) {}

  private final List<Stop> stops;
  private final boolean palette;
  private final Color missing;

  private ColorMap(List<Stop> stops, boolean palette, Color missing) {
    this.stops = stops;
    this.palette = palette;
    this.missing = missing;
  }

  /** Returns a gradient through two or more evenly spaced colours. */
  public static ColorMap gradient(Color... colors) {
    return gradient(spread(colors));
  }

  /**
   * Returns a gradient through two or more stops, by rising position. Two at one position make an
   * edge. As in CSS, colours are mixed in sRGB and weighted by their alpha.
   */
  public static ColorMap gradient(List<Stop> stops) {
    return checked(List.copyOf(stops), false);
  }

  /**
   * Returns a palette whose colours stand for 0, 1, 2 and so on: an enum's ordinals, or false and
   * true.
   */
  public static ColorMap palette(Color... colors) {
    return checked(spread(colors), true);
  }

  /** Returns a palette of this many colours, in which neighbours are far apart in hue. */
  public static ColorMap distinct(int count) {
    checkCount(count, true);
    return palette(
        IntStream.range(0, count).mapToObj(ColorMap::distinctColor).toArray(Color[]::new));
  }

  /**
   * Returns this map with another colour for NaN, and for numbers that a palette has no colour for.
   * That is magenta at first.
   */
  public ColorMap withMissing(Color color) {
    return new ColorMap(stops, palette, check(color));
  }

  /** Returns this map from its high end to its low end. */
  public ColorMap reversed() {
    return new ColorMap(
        stops.reversed().stream().map(stop -> new Stop(1 - stop.position, stop.color)).toList(),
        palette,
        missing);
  }

  /**
   * Returns the colour at a position from 0 to 1, such as for a legend. Positions past an end have
   * its colour, and a palette's colours take equal shares.
   */
  public Color at(double position) {
    if (Double.isNaN(position)) {
      return missing;
    }
    if (palette) {
      return stops.get(Math.clamp((long) (position * stops.size()), 0, stops.size() - 1)).color;
    }
    int next = 0;
    while (next < stops.size() && stops.get(next).position <= position) {
      next++;
    }
    if (next == 0 || next == stops.size()) {
      return stops.get(Math.max(0, next - 1)).color;
    }
    Stop from = stops.get(next - 1);
    Stop to = stops.get(next);
    return mix(from.color, to.color, (position - from.position) / (to.position - from.position));
  }

  boolean isPalette() {
    return palette;
  }

  /** Returns a palette's colours, or a gradient's at so many even steps. */
  List<Color> colors(int steps) {
    return palette
        ? stops.stream().map(Stop::color).toList()
        : IntStream.rangeClosed(0, steps).mapToObj(i -> at((double) i / steps)).toList();
  }

  private static Color mix(Color from, Color to, double share) {
    double alpha = from.alpha() + share * (to.alpha() - from.alpha());
    double weight = alpha > 0 ? share * to.alpha() / alpha : share;
    return new Color(
        mix(from.red(), to.red(), weight),
        mix(from.green(), to.green(), weight),
        mix(from.blue(), to.blue(), weight),
        (float) alpha);
  }

  private static float mix(float from, float to, double share) {
    double mixed = encode(from) + share * (encode(to) - encode(from));
    return (float) (mixed <= 0.04045 ? mixed / 12.92 : Math.pow((mixed + 0.055) / 1.055, 2.4));
  }

  private static double encode(float linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
  }

  /** The golden angle keeps hues apart, and three levels of lightness help where it cannot. */
  private static Color distinctColor(int index) {
    double hue = 4.0 + index * Math.PI * (3 - Math.sqrt(5));
    int rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
      rgb = rgb << 8 | (int) (110 + 25 * (index % 3) + 95 * Math.cos(hue - channel * Math.TAU / 3));
    }
    return Color.srgb(rgb);
  }

  private static ColorMap ofHex(String colors) {
    return gradient(
        Arrays.stream(colors.strip().split("\\s"))
            .map(hex -> Color.srgb(Integer.parseInt(hex, 16)))
            .toArray(Color[]::new));
  }

  private static List<Stop> spread(Color[] colors) {
    return IntStream.range(0, colors.length)
        .mapToObj(i -> new Stop(i / Math.max(1.0, colors.length - 1), colors[i]))
        .toList();
  }

  private static ColorMap checked(List<Stop> stops, boolean palette) {
    checkCount(stops.size(), palette);
    double last = 0;
    for (Stop stop : stops) {
      check(stop.color);
      if (!(stop.position >= last && stop.position <= 1)) {
        throw RenderError.BAD_RENDER_ARGUMENT.exception(
            "A gradient has a stop at %s, where it needs one from %s to 1. List the stops by rising position, and give the values to the layer's range()."
                .formatted(stop.position, last));
      }
      last = stop.position;
    }
    return new ColorMap(stops, palette, MAGENTA);
  }

  private static void checkCount(int count, boolean palette) {
    int least = palette ? 1 : 2;
    if (count < least || count > MAX_COLORS) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "A %s has %s colours. Give it %s to %s."
              .formatted(palette ? "palette" : "gradient", count, least, MAX_COLORS));
    }
  }

  private static Color check(Color color) {
    for (float part : new float[] {color.red(), color.green(), color.blue(), color.alpha()}) {
      if (!(part >= 0 && part <= 1)) {
        throw RenderError.BAD_RENDER_ARGUMENT.exception(
            "A colour map cannot show %s. Keep each part from 0 to 1.".formatted(color));
      }
    }
    return color;
  }
}
