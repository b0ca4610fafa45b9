package dev.gatun.render.text;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.util.freetype.FreeType.*;

import dev.gatun.render.error.RenderError;
import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.freetype.FT_Bitmap;
import org.lwjgl.util.freetype.FT_Face;
import org.lwjgl.util.freetype.FT_GlyphSlot;

/** Turns glyphs into pixels with FreeType. Not thread-safe. */
final class Rasterizer implements AutoCloseable {
  private static final int MAX_SIDE = 8192;
  // FreeType counts in 64ths of a pixel.
  private static final int UNITS = 64;

  private final String name;
  // Kept so that it outlives the face, which reads it in place.
  final ByteBuffer file;
  private final long library;
  private final FT_Face face;
  private float size;
  // What a picture of the chosen fixed size is scaled by.
  private double factor = 1;

  Rasterizer(ByteBuffer file, int index, String name) {
    this.name = name;
    this.file = file;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer out = stack.mallocPointer(1);
      // A library for each font, since two threads may not share one.
      check(FT_Init_FreeType(out), "it");
      library = out.get(0);
      int error = FT_New_Memory_Face(library, file, index, out);
      if (error != 0) {
        FT_Done_FreeType(library);
        check(error, "it");
      }
      face = FT_Face.create(out.get(0));
    }
    if (!FT_IS_SCALABLE(face) && face.num_fixed_sizes() == 0) {
      FT_Done_FreeType(library);
      throw FontFile.damaged(name, "it has neither outlines nor pictures");
    }
  }

  /** Draws a glyph at {@code pixels} to the em, moved right by a fraction of a pixel. */
  GlyphImage draw(int glyph, float pixels, float shift) {
    resize(pixels);
    // Light hinting moves points only up and down, so the shaper's advances stay true.
    int flags = FT_LOAD_COLOR | FT_LOAD_NO_SVG | FT_LOAD_TARGET_LIGHT;
    String what = "glyph " + glyph;
    check(FT_Load_Glyph(face, glyph, flags | (FT_IS_SCALABLE(face) ? FT_LOAD_NO_BITMAP : 0)), what);
    FT_GlyphSlot slot = requireNonNull(face.glyph());
    // Loading has set the bitmap's size, and rendering would allocate that much.
    requireSmall(slot.bitmap(), what);
    if (slot.format() == FT_GLYPH_FORMAT_OUTLINE) {
      FT_Outline_Translate(slot.outline(), Math.round(shift * UNITS), 0);
      check(FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL), what);
      requireSmall(slot.bitmap(), what);
    }
    GlyphImage image = copy(slot);
    return factor == 1 ? image : image.scaled(factor);
  }

  private void resize(float pixels) {
    if (pixels == size) {
      return;
    }
    size = 0;
    if (FT_IS_SCALABLE(face)) {
      check(FT_Set_Char_Size(face, 0, Math.round(pixels * UNITS), 0, 0), "its size");
    } else {
      // The smallest of the fixed sizes that is large enough, or else the largest.
      var sizes = requireNonNull(face.available_sizes());
      double wanted = pixels * UNITS;
      int best = 0;
      for (int i = 1; i < face.num_fixed_sizes(); i++) {
        long found = sizes.get(best).y_ppem();
        long next = sizes.get(i).y_ppem();
        if (found < wanted ? next > found : next >= wanted && next < found) {
          best = i;
        }
      }
      check(FT_Select_Size(face, best), "its size");
      factor = wanted / Math.max(UNITS, sizes.get(best).y_ppem());
    }
    size = pixels;
  }

  private static GlyphImage copy(FT_GlyphSlot slot) {
    FT_Bitmap bitmap = slot.bitmap();
    int bits =
        switch (bitmap.pixel_mode()) {
          case FT_PIXEL_MODE_MONO -> 1;
          case FT_PIXEL_MODE_GRAY2 -> 2;
          case FT_PIXEL_MODE_GRAY4 -> 4;
          default -> 8;
        };
    boolean colored = bitmap.pixel_mode() == FT_PIXEL_MODE_BGRA;
    int rows = bitmap.rows();
    int pitch = bitmap.pitch();
    int rowBytes = bitmap.width() * (colored ? 4 : 1);
    byte[] pixels = new byte[rowBytes * rows];
    ByteBuffer source = pixels.length == 0 ? null : bitmap.buffer(rows * pitch);
    int most = (1 << bits) - 1;
    for (int row = 0; source != null && row < rows; row++) {
      for (int i = 0; i < rowBytes; i++) {
        int value = source.get(row * pitch + i * bits / 8) >> (8 - bits - i * bits % 8) & most;
        pixels[row * rowBytes + i] = (byte) (value * 255 / most);
      }
    }
    return new GlyphImage(
        slot.bitmap_left(), slot.bitmap_top(), bitmap.width(), rows, colored, pixels);
  }

  private void requireSmall(FT_Bitmap bitmap, String what) {
    long side =
        Math.max(Integer.toUnsignedLong(bitmap.width()), Integer.toUnsignedLong(bitmap.rows()));
    if (side * Math.max(1, factor) > MAX_SIDE) {
      throw RenderError.RENDER_LIMIT.exception(
          "In %s, %s has more than %s pixels a side at size %s. Use a smaller size."
              .formatted(name, what, MAX_SIDE, size));
    }
  }

  private void check(int error, String what) {
    if (error != 0) {
      throw FontFile.damaged(name, "FreeType cannot read %s (error %s)".formatted(what, error));
    }
  }

  @Override
  public void close() {
    FT_Done_FreeType(library);
  }
}
