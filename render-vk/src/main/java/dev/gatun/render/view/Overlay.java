package dev.gatun.render.view;

import dev.gatun.component.Transient;
import dev.gatun.memory.bits.Internal;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.library.LibrarySettings;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.lwjgl.BufferUtils;
import org.lwjgl.stb.STBEasyFont;

/**
 * Text and rectangles over the picture: a resource of every world that has a renderer. Not
 * thread-safe: systems take it as a parameter.
 *
 * <p>Positions are in the picture's pixels, from its top left corner. Colours are sRGB, as {@code
 * 0xAARRGGBB}. The renderer clears the overlay after each frame.
 */
@Transient
public final class Overlay {
  static {
    LibrarySettings.avoidUnsafe();
  }

  /**
   * How many floats {@link #rectangles} has for each: x, y, width, height, red, green, blue, alpha.
   *
   * @hidden
   */
  @Internal public static final int RECTANGLE_FLOATS = 8;

  private static final int MAX_RECTANGLES = 1 << 20;
  private static final int LINE_HEIGHT = 12;
  private static final float[][] GLYPHS = glyphs();

  private float[] rectangles = new float[64 * RECTANGLE_FLOATS];
  private int size;
  private int scale = 1;

  /** Starts empty. */
  public Overlay() {}

  /** Adds a filled rectangle. A negative size extends to the left or upwards. */
  public void rectangle(float x, float y, float width, float height, int argb) {
    if (size == rectangles.length) {
      if (size >= MAX_RECTANGLES * RECTANGLE_FLOATS) {
        throw RenderError.RENDER_LIMIT.exception(
            "The overlay holds "
                + MAX_RECTANGLES
                + " rectangles. Render or clear it before adding more.");
      }
      rectangles = Arrays.copyOf(rectangles, 2 * size);
    }
    rectangles[size++] = x;
    rectangles[size++] = y;
    rectangles[size++] = width;
    rectangles[size++] = height;
    rectangles[size++] = (argb >> 16 & 0xFF) / 255f;
    rectangles[size++] = (argb >> 8 & 0xFF) / 255f;
    rectangles[size++] = (argb & 0xFF) / 255f;
    rectangles[size++] = (argb >>> 24) / 255f;
  }

  /** Adds the edges of a rectangle. */
  public void outline(float x, float y, float width, float height, int argb) {
    rectangle(x, y, width, scale, argb);
    rectangle(x, y + height, width + scale, scale, argb);
    rectangle(x, y, scale, height, argb);
    rectangle(x + width, y, scale, height, argb);
  }

  /** Adds lines of text. A character outside printable ASCII shows as a question mark. */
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

  /** Returns the width of the longest line of {@code text}. */
  public float textWidth(CharSequence text) {
    float longest = 0;
    float line = 0;
    for (int i = 0; i < text.length(); i++) {
      line = text.charAt(i) == '\n' ? 0 : line + glyph(text.charAt(i))[0];
      longest = Math.max(longest, line);
    }
    return longest * scale;
  }

  /** Returns the distance between lines of text. */
  public int lineHeight() {
    return LINE_HEIGHT * scale;
  }

  /** Magnifies text and outlines from now on. A window sets this to suit its display. */
  public void setScale(int factor) {
    scale = Math.max(1, factor);
  }

  /** Removes everything. */
  public void clear() {
    size = 0;
  }

  /**
   * Returns a read-only segment of the rectangles, valid until the next change.
   *
   * @hidden
   */
  @Internal
  public MemorySegment rectangles() {
    return MemorySegment.ofArray(rectangles).asSlice(0, (long) size * Float.BYTES).asReadOnly();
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
