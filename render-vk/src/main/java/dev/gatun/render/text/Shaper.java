package dev.gatun.render.text;

import static org.lwjgl.util.harfbuzz.HarfBuzz.*;

import dev.gatun.render.error.RenderError;
import java.lang.Character.UnicodeScript;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.text.Bidi;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.freetype.FreeType;
import org.lwjgl.util.harfbuzz.hb_font_extents_t;

/** Chooses and places the glyphs of a line with HarfBuzz. Not thread-safe. */
final class Shaper implements AutoCloseable {
  static {
    // LWJGL's FreeType has HarfBuzz built in, which saves a native library.
    if (Configuration.HARFBUZZ_LIBRARY_NAME.get() == null) {
      Configuration.HARFBUZZ_LIBRARY_NAME.set(FreeType.getLibrary());
    }
  }

  private static final char EM_SPACE = '\u2003';

  /** A stretch of one script and one direction, which is what HarfBuzz shapes at a time. */
  private record Run(int start, int end, byte level) {}

  private final long font;
  private final long buffer;
  private final double em;
  final double ascent;
  final double lineHeight;

  /** Reads a font in place, so {@code file} must outlive this. */
  Shaper(ByteBuffer file, int index) {
    long blob = hb_blob_create(file, HB_MEMORY_MODE_READONLY, 0, null);
    long face = hb_face_create(blob, index);
    font = hb_font_create(face);
    em = hb_face_get_upem(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    buffer = hb_buffer_create();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var extents = hb_font_extents_t.calloc(stack);
      hb_font_get_h_extents(font, extents);
      double height = (extents.ascender() + Math.abs(extents.descender())) / em;
      double gap = Math.max(0, extents.line_gap()) / em;
      ascent = height > 0 ? extents.ascender() / em + gap / 2 : 1;
      lineHeight = height > 0 ? height + gap : 1.25;
    }
  }

  boolean covers(int codePoint) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      return hb_font_get_nominal_glyph(font, codePoint, stack.mallocInt(1));
    }
  }

  ShapedLine shape(String line) {
    List<ShapedLine.Glyph> glyphs = new ArrayList<>(line.length());
    double pen = 0;
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer text = arena.allocate(2L * line.length(), 2).asByteBuffer();
      text.order(ByteOrder.nativeOrder()).asCharBuffer().put(line.replace('\t', EM_SPACE));
      for (Run run : runs(line)) {
        pen = shape(text, run, pen, glyphs);
      }
    }
    return new ShapedLine(glyphs, pen);
  }

  /** Adds the glyphs of a run, and returns where the pen ends. */
  private double shape(ByteBuffer text, Run run, double start, List<ShapedLine.Glyph> glyphs) {
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf16(buffer, text, run.start, run.end - run.start);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(buffer, run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    // Otherwise the process's locale would choose among the forms of letters.
    hb_buffer_set_language(buffer, hb_language_from_string("und"));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, null);
    if (!hb_buffer_allocation_successful(buffer)) {
      throw RenderError.RENDER_LIMIT.exception(
          "HarfBuzz has no room to shape %s characters. Draw shorter lines."
              .formatted(run.end - run.start));
    }
    int count = hb_buffer_get_length(buffer);
    if (count == 0) {
      return start;
    }
    var infos = Objects.requireNonNull(hb_buffer_get_glyph_infos(buffer));
    var places = Objects.requireNonNull(hb_buffer_get_glyph_positions(buffer));
    double pen = start;
    for (int i = 0; i < count; i++) {
      int id = infos.position(i).codepoint();
      places.position(i);
      if (id == ShapedLine.MISSING) {
        glyphs.add(new ShapedLine.Glyph(id, (float) pen, 0));
        pen += ShapedLine.MISSING_WIDTH;
      } else {
        float x = (float) (pen + places.x_offset() / em);
        glyphs.add(new ShapedLine.Glyph(id, x, (float) (places.y_offset() / em)));
        pen += places.x_advance() / em;
      }
    }
    return pen;
  }

  /** Returns the runs from left to right. Digits, marks and punctuation join the script before. */
  private static Run[] runs(String line) {
    var bidi = new Bidi(line, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT);
    List<Run> runs = new ArrayList<>();
    UnicodeScript script = UnicodeScript.COMMON;
    int start = 0;
    for (int at = 0; at < line.length(); at += Character.charCount(line.codePointAt(at))) {
      UnicodeScript next = UnicodeScript.of(line.codePointAt(at));
      if (bidi.getLevelAt(at) != bidi.getLevelAt(start)
          || (isSpecific(next) && isSpecific(script) && next != script)) {
        runs.add(new Run(start, at, (byte) bidi.getLevelAt(start)));
        start = at;
        script = next;
      } else if (isSpecific(next)) {
        script = next;
      }
    }
    if (start < line.length()) {
      runs.add(new Run(start, line.length(), (byte) bidi.getLevelAt(start)));
    }
    Run[] ordered = runs.toArray(Run[]::new);
    byte[] levels = new byte[ordered.length];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = ordered[i].level;
    }
    if (ordered.length > 1) {
      Bidi.reorderVisually(levels, 0, ordered, 0, ordered.length);
    }
    return ordered;
  }

  private static boolean isSpecific(UnicodeScript script) {
    return script != UnicodeScript.COMMON
        && script != UnicodeScript.INHERITED
        && script != UnicodeScript.UNKNOWN;
  }

  @Override
  public void close() {
    hb_buffer_destroy(buffer);
    hb_font_destroy(font);
  }
}
