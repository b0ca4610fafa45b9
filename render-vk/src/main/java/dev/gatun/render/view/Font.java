package dev.gatun.render.view;

import dev.gatun.render.error.RenderError;
import dev.gatun.render.text.Typeface;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A TrueType or OpenType font at one size, for the {@link Overlay}.
 *
 * {@snippet :
 * Font body = Font.read(Path.of("DejaVuSans.ttf"), 16);
 * overlay.text(8, 8, "Γειά σου", 0xFFFFFFFF, body.withSize(32));
 * }
 *
 * <p>A size is the height of the em in pixels, as in CSS, from 1 to {@value #MAX_SIZE}. A font is
 * immutable and thread-safe, serves any number of renderers, and needs no closing. A file that is
 * cut or damaged gets a {@link RenderError#BAD_FONT} that names it.
 */
public final class Font {
  /** The largest size. */
  public static final int MAX_SIZE = 1024;

  private static final int MAX_BYTES = 256 << 20;

  final Typeface face;
  private final float size;

  private Font(Typeface face, float size) {
    if (!(size >= 1 && size <= MAX_SIZE)) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "The size of %s must be from 1 to %s pixels, not %s."
              .formatted(face.name(), MAX_SIZE, size));
    }
    this.face = face;
    this.size = size;
  }

  /** Reads a {@code .ttf} or {@code .otf} file, or the first font of a {@code .ttc}. */
  public static Font read(Path file, float size) {
    try (InputStream in = Files.newInputStream(file)) {
      requireSmall(Files.size(file), file.toString());
      return decode(ByteBuffer.wrap(in.readNBytes(MAX_BYTES + 1)), file.toString(), size);
    } catch (IOException e) {
      throw RenderError.BAD_FONT.exception("Cannot read " + file + ": " + e, e);
    }
  }

  /** Copies the remaining bytes of such a file; {@code name} appears in errors. */
  public static Font decode(ByteBuffer encoded, String name, float size) {
    requireSmall(encoded.remaining(), name);
    ByteBuffer file = ByteBuffer.allocateDirect(encoded.remaining()).put(encoded.slice()).flip();
    return new Font(new Typeface(file, 0, name), size);
  }

  private static void requireSmall(long bytes, String name) {
    if (bytes > MAX_BYTES) {
      throw RenderError.RENDER_LIMIT.exception(
          "%s has more than %s bytes. Use a font with fewer glyphs.".formatted(name, MAX_BYTES));
    }
  }

  /** Returns this font at another size. That is cheap, as they share the file. */
  public Font withSize(float pixels) {
    return new Font(face, pixels);
  }

  /** Opens another font of the same {@code .ttc} collection, at this size. The first is 0. */
  public Font inCollection(int index) {
    return new Font(face.sibling(index), size);
  }

  /** Returns the size in pixels, before the overlay's scale. */
  public float size() {
    return size;
  }

  /** Returns whether the font has a glyph for a character. */
  public boolean covers(int codePoint) {
    return face.covers(codePoint);
  }

  @Override
  public String toString() {
    return face.name() + " at " + size + " pixels";
  }
}
