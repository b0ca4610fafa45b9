package dev.gatun.render.view;

import dev.gatun.component.Transient;
import dev.gatun.memory.bits.Internal;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.library.LibrarySettings;
import dev.gatun.render.text.GlyphCache;
import dev.gatun.render.text.GlyphImage;
import dev.gatun.render.text.ShapedLine;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.stb.STBEasyFont;

/**
 * Text and rectangles over the picture: a resource of every world that has a renderer. Not
 * thread-safe: systems take it as a parameter.
 *
 * <p>Positions are in the picture's pixels, from its top left corner. Colours are sRGB, as {@code
 * 0xAARRGGBB}. What is added later lies on top. The renderer clears the overlay after each frame.
 */
@Transient
public final class Overlay {
  static {
    LibrarySettings.avoidUnsafe();
  }

  /**
   * How many words {@link #rectangles} has for each: x, y, width and height as floats, the colour,
   * the bytes in a pixel of its glyph or 0, where that begins in {@link #glyphPixels}, and a spare.
   *
   * @hidden
   */
  @Internal public static final int RECTANGLE_WORDS = 8;

  private static final int MAX_RECTANGLES = 1 << 20;
  private static final int LINE_HEIGHT = 12;
  private static final float[][] GLYPHS = glyphs();
  // Below this size, rounding a glyph's place to a whole pixel would show as uneven spacing.
  private static final int FINELY_PLACED_SIZE = 48;

  private final GlyphCache cache = new GlyphCache();
  private int[] rectangles = new int[64 * RECTANGLE_WORDS];
  private int size;
  private int scale = 1;

  /** Starts empty. */
  public Overlay() {}

  /** Adds a filled rectangle. A negative size extends to the left or upwards. */
  public void rectangle(float x, float y, float width, float height, int argb) {
    add(x, y, width, height, argb, 0, 0);
  }

  private void add(
      float x, float y, float width, float height, int argb, int pixelBytes, int offset) {
    if (size == rectangles.length) {
      if (size >= MAX_RECTANGLES * RECTANGLE_WORDS) {
        throw RenderError.RENDER_LIMIT.exception(
            "The overlay holds "
                + MAX_RECTANGLES
                + " rectangles. Render or clear it before adding more.");
      }
      rectangles = Arrays.copyOf(rectangles, 2 * size);
    }
    rectangles[size++] = Float.floatToRawIntBits(x);
    rectangles[size++] = Float.floatToRawIntBits(y);
    rectangles[size++] = Float.floatToRawIntBits(width);
    rectangles[size++] = Float.floatToRawIntBits(height);
    rectangles[size++] = argb;
    rectangles[size++] = pixelBytes;
    rectangles[size++] = offset;
    size++;
  }

  /** Adds the edges of a rectangle. */
  public void outline(float x, float y, float width, float height, int argb) {
    rectangle(x, y, width, scale, argb);
    rectangle(x, y + height, width + scale, scale, argb);
    rectangle(x, y, scale, height, argb);
    rectangle(x + width, y, scale, height, argb);
  }

  /** Adds lines of text in the built-in font, which shows all but printable ASCII as "?". */
  public void text(float x, float y, CharSequence text, int argb) {
    float left = Math.round(x);
    float top = Math.round(y);
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\n') {
        left = Math.round(x);
        top += lineHeight();
        continue;
      }
      float[] glyph = glyph(text.charAt(i));
      for (int at = 1; at < glyph.length; at += 4) {
        rectangle(
            left + glyph[at] * scale,
            top + glyph[at + 1] * scale,
            glyph[at + 2] * scale,
            glyph[at + 3] * scale,
            argb);
      }
      left += glyph[0] * scale;
    }
  }

  /**
   * Adds lines of text whose top left corner is at (x, y). They are shaped as the font says, with
   * kerning, ligatures and marks, and scripts that run from right to left do so. A character that
   * the font lacks shows as an empty box. A glyph with colours of its own takes only the alpha.
   */
  public void text(float x, float y, CharSequence text, int argb, Font font) {
    float em = font.size() * scale;
    float baseline = (float) Math.round(y) + Math.round(font.face.ascent() * em);
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = lineEnd(text, start);
      List<ShapedLine.Glyph> glyphs = line(text, start, end, font).glyphs();
      for (int i = 0; i < glyphs.size(); i++) {
        ShapedLine.Glyph glyph = glyphs.get(i);
        float left = Math.round(x) + glyph.x() * em;
        if (glyph.id() == ShapedLine.MISSING) {
          addMissing(left, baseline, em, argb);
        } else {
          addGlyph(font, glyph.id(), left, baseline - Math.round(glyph.y() * em), argb);
        }
      }
      baseline += lineHeight(font);
    }
  }

  private void addGlyph(Font font, int id, float x, float baseline, int argb) {
    float em = font.size() * scale;
    long quarters = em < FINELY_PLACED_SIZE ? Math.round(4.0 * x) : 4L * Math.round(x);
    GlyphCache.Glyph glyph = cache.glyph(font.face, id, em, (int) (quarters & 3));
    GlyphImage image = glyph.image();
    if (image.pixels().length > 0) {
      add(
          (float) ((quarters >> 2) + image.left()),
          baseline - image.top(),
          image.width(),
          image.height(),
          argb,
          image.colored() ? 4 : 1,
          glyph.offset());
    }
  }

  /** A font's own glyph for what it lacks may be blank, so the box is made of rectangles. */
  private void addMissing(float x, float baseline, float em, int argb) {
    float stroke = Math.max(1, Math.round(em / 16));
    float left = Math.round(x + 0.1f * em);
    float width = Math.max(2 * stroke, Math.round((ShapedLine.MISSING_WIDTH - 0.2f) * em));
    float height = Math.max(2 * stroke, Math.round(0.7f * em));
    float top = baseline - height;
    rectangle(left, top, width, stroke, argb);
    rectangle(left, baseline - stroke, width, stroke, argb);
    rectangle(left, top + stroke, stroke, height - 2 * stroke, argb);
    rectangle(left + width - stroke, top + stroke, stroke, height - 2 * stroke, argb);
  }

  private static int lineEnd(CharSequence text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) != '\n') {
      end++;
    }
    return end;
  }

  private ShapedLine line(CharSequence text, int start, int end, Font font) {
    if (end - start > MAX_RECTANGLES) {
      throw RenderError.RENDER_LIMIT.exception(
          "A line of text has %s characters. Give it at most %s."
              .formatted(end - start, MAX_RECTANGLES));
    }
    boolean carriageReturn = end > start && text.charAt(end - 1) == '\r';
    return cache.line(font.face, text, start, carriageReturn ? end - 1 : end);
  }

  /** Returns the width of the longest line of {@code text} in the built-in font. */
  public float textWidth(CharSequence text) {
    float longest = 0;
    float line = 0;
    for (int i = 0; i < text.length(); i++) {
      line = text.charAt(i) == '\n' ? 0 : line + glyph(text.charAt(i))[0];
      longest = Math.max(longest, line);
    }
    return longest * scale;
  }

  /** Returns the width of the longest line of {@code text} in a font. */
  public float textWidth(CharSequence text, Font font) {
    double longest = 0;
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = lineEnd(text, start);
      longest = Math.max(longest, line(text, start, end, font).width());
    }
    return (float) (longest * font.size() * scale);
  }

  /** Returns the distance between lines of text in the built-in font. */
  public int lineHeight() {
    return LINE_HEIGHT * scale;
  }

  /** Returns the distance between lines of text in a font. */
  public int lineHeight(Font font) {
    return (int) Math.ceil(font.face.lineHeight() * font.size() * scale);
  }

  /** Magnifies text in any font, and outlines, from now on. A window sets this for its display. */
  public void setScale(int factor) {
    scale = Math.max(1, factor);
  }

  /** Removes everything. */
  public void clear() {
    size = 0;
    cache.nextFrame();
  }

  /**
   * Returns a read-only segment of the rectangles, valid until the next change.
   *
   * @hidden
   */
  @Internal
  public MemorySegment rectangles() {
    return MemorySegment.ofArray(rectangles).asSlice(0, (long) size * Integer.BYTES).asReadOnly();
  }

  /**
   * Returns a read-only segment of the rectangles' glyphs, valid until the next change.
   *
   * @hidden
   */
  @Internal
  public MemorySegment glyphPixels() {
    return cache.pixels();
  }

  private static float[] glyph(char c) {
    return GLYPHS[(c < ' ' || c > '~' ? '?' : c) - ' '];
  }

  /** Returns, for each character, its advance and then its rectangles. */
  private static float[][] glyphs() {
    float[][] glyphs = new float['~' - ' ' + 1][];
    ByteBuffer quads = BufferUtils.createByteBuffer(64 * 64);
    for (int i = 0; i < glyphs.length; i++) {
      String text = String.valueOf((char) (' ' + i));
      int count = STBEasyFont.stb_easy_font_print(0, 0, text, null, quads);
      float[] glyph = new float[1 + 4 * count];
      glyph[0] = STBEasyFont.stb_easy_font_width(text);
      for (int quad = 0; quad < count; quad++) {
        for (int axis = 0; axis < 2; axis++) {
          // A quad is four vertices of sixteen bytes; the first and third are opposite.
          float start = quads.getFloat(64 * quad + 4 * axis);
          glyph[1 + 4 * quad + axis] = start;
          glyph[3 + 4 * quad + axis] = quads.getFloat(64 * quad + 32 + 4 * axis) - start;
        }
      }
      glyphs[i] = glyph;
    }
    return glyphs;
  }
}
