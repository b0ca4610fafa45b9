package dev.gatun.demo.bodies;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The columns that a table may have, with the titles that people give them. */
enum Column {
  X("x", "posx", "xpos", "positionx", "xposition"),
  Y("y", "posy", "ypos", "positiony", "yposition"),
  Z("z", "posz", "zpos", "positionz", "zposition"),
  VX("vx", "velx", "xvel", "velocityx", "xvelocity"),
  VY("vy", "vely", "yvel", "velocityy", "yvelocity"),
  VZ("vz", "velz", "zvel", "velocityz", "zvelocity"),
  MASS("mass", "m"),
  NAME("name", "body", "label"),
  COLOUR("colour", "color"),
  RED("red", "r"),
  GREEN("green", "g"),
  BLUE("blue", "b");

  static final List<Column> REQUIRED = List.of(X, Y, VX, VY, MASS);
  static final List<Column> NUMERIC = List.of(X, Y, Z, VX, VY, VZ, MASS);
  static final List<Column> CHANNELS = List.of(RED, GREEN, BLUE);

  private static final int MAX_TITLE = 200;
  private static final Pattern UNIT = Pattern.compile("\\([^)]*\\)|\\[[^\\]]*\\]");
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> titles;

  Column(String... titles) {
    this.titles = List.of(titles);
  }

  /** Returns a title without its case, unit and punctuation: {@code V_x (km/s)} is {@code vx}. */
  static String keyOf(String title) {
    if (title.length() > MAX_TITLE) {
      return "";
    }
    String plain = Normalizer.normalize(title, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    return PUNCTUATION.matcher(UNIT.matcher(plain).replaceAll("")).replaceAll("");
  }

  /** Returns the positions of this column among the keys. Its own title hides the other ones. */
  List<Integer> findIn(List<String> keys) {
    List<String> wanted = keys.contains(title()) ? List.of(title()) : titles;
    return IntStream.range(0, keys.size())
        .filter(i -> wanted.contains(keys.get(i)))
        .boxed()
        .toList();
  }

  String title() {
    return titles.getFirst();
  }
}
