package dev.gatun.persist.text;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object of a JSON file, which remembers the line of each key. */
@SuppressWarnings("serial") // It is never serialized.
final class JsonObject extends LinkedHashMap<String, @Nullable Object> {
  private final int firstLine;
  private int[] lines = new int[4];

  JsonObject(int firstLine) {
    super(4);
    this.firstLine = firstLine;
  }

  void add(String key, int line, @Nullable Object value) {
    if (size() == lines.length) {
      lines = Arrays.copyOf(lines, 2 * size());
    }
    lines[size()] = line;
    put(key, value);
  }

  /** Returns the key's line, or for any other text the line on which the object starts. */
  int lineOf(String key) {
    int place = List.copyOf(keySet()).indexOf(key);
    return place < 0 ? firstLine : lines[place];
  }
}
