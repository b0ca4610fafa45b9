package dev.gatun.render.text;

import dev.gatun.error.GatunException;
import dev.gatun.render.error.RenderError;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/**
 * Checks the tables of a TrueType or OpenType file. FreeType and HarfBuzz are safe without this,
 * but they pass over a table that is cut or damaged, and the text just comes out wrong.
 */
final class FontFile {
  private static final Set<String> KINDS = Set.of("\0\1\0\0", "true", "OTTO");
  private static final Set<String> REQUIRED = Set.of("cmap", "head", "hhea", "hmtx", "maxp");
  // Sound fonts often have stale sums here: tools rename, sign and collect them after summing.
  private static final Set<String> UNSUMMED = Set.of("head", "name", "OS/2", "DSIG");
  private static final int HEADER_BYTES = 12;
  private static final int RECORD_BYTES = 16;
  private static final int MOST_TABLES = 256;

  private FontFile() {}

  /** Throws unless font number {@code index} of the file is whole. */
  static void check(ByteBuffer file, int index, String name) {
    requireWithin(file, HEADER_BYTES, name);
    boolean collection = tag(file, 0).equals("ttcf");
    int fonts = collection ? file.getInt(8) : 1;
    if (fonts < 1) {
      throw damaged(name, "it is a collection of no fonts");
    }
    if (index < 0 || index >= fonts) {
      throw RenderError.BAD_FONT.exception(
          "%s has no font number %s. Choose one from 0 to %s.".formatted(name, index, fonts - 1));
    }
    long start = 0;
    if (collection) {
      requireWithin(file, HEADER_BYTES + 4L * index + 4, name);
      start = Integer.toUnsignedLong(file.getInt(HEADER_BYTES + 4 * index));
      requireWithin(file, start + HEADER_BYTES, name);
    }
    checkTables(file, (int) start, name);
  }

  private static void checkTables(ByteBuffer file, int start, String name) {
    int count = file.getChar(start + 4);
    if (!KINDS.contains(tag(file, start)) || count > MOST_TABLES) {
      throw damaged(name, "it does not begin as one");
    }
    requireWithin(file, (long) start + HEADER_BYTES + (long) count * RECORD_BYTES, name);
    Set<String> tags = new HashSet<>();
    for (int i = 0; i < count; i++) {
      int record = start + HEADER_BYTES + i * RECORD_BYTES;
      String tag = tag(file, record);
      int sum = file.getInt(record + 4);
      int offset = file.getInt(record + 8);
      int length = file.getInt(record + 12);
      if (!tag.chars().allMatch(c -> c >= ' ' && c <= '~')) {
        throw damaged(name, "its list of tables is garbled");
      }
      requireWithin(file, Integer.toUnsignedLong(offset) + Integer.toUnsignedLong(length), name);
      // Some tools leave the sums at zero.
      if (sum != 0 && !UNSUMMED.contains(tag) && sum != checksum(file.slice(offset, length))) {
        throw damaged(name, "its table '" + tag + "' does not match its checksum");
      }
      tags.add(tag);
    }
    if (!tags.containsAll(REQUIRED)) {
      throw damaged(name, "it lacks a table that every font has");
    }
  }

  /** Adds up big-endian words, the last one padded with zeros. */
  private static int checksum(ByteBuffer table) {
    int sum = 0;
    while (table.remaining() >= Integer.BYTES) {
      sum += table.getInt();
    }
    for (int shift = 24; table.hasRemaining(); shift -= 8) {
      sum += (table.get() & 0xFF) << shift;
    }
    return sum;
  }

  private static String tag(ByteBuffer file, int at) {
    byte[] tag = new byte[4];
    file.get(at, tag);
    return new String(tag, StandardCharsets.ISO_8859_1);
  }

  private static void requireWithin(ByteBuffer file, long end, String name) {
    if (end > file.limit()) {
      throw damaged(name, "it ends after %s bytes, and needs %s".formatted(file.limit(), end));
    }
  }

  static GatunException damaged(String name, String reason) {
    return RenderError.BAD_FONT.exception(
        "%s is not a whole TrueType or OpenType font: %s. Get it again, or save it with a font editor."
            .formatted(name, reason));
  }
}
