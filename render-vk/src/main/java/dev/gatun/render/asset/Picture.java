package dev.gatun.render.asset;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.render.error.RenderError;
import dev.gatun.render.library.LibrarySettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.zip.DataFormatException;
import org.lwjgl.stb.STBIWriteCallback;
import org.lwjgl.stb.STBImage;
import org.lwjgl.stb.STBImageWrite;

/** An immutable image with eight bits each of red, green, blue and alpha, top row first. */
public final class Picture {
  static {
    LibrarySettings.avoidUnsafe();
  }

  /** The most pixels that a picture may have on a side. */
  public static final int MAX_SIDE = 16_384;

  private static final int MAX_FILE_BYTES = 1 << 30;

  private final int width;
  private final int height;
  private final byte[] rgba;

  /** Copies {@code rgba}, which must have four bytes for each pixel. */
  public Picture(int width, int height, byte[] rgba) {
    requireSize(width, height, "A picture");
    if (rgba.length != 4 * width * height) {
      throw RenderError.BAD_PICTURE.exception(
          "A picture of %sx%s pixels needs %s bytes, not %s."
              .formatted(width, height, 4 * width * height, rgba.length));
    }
    this.width = width;
    this.height = height;
    this.rgba = rgba.clone();
  }

  /**
   * Draws a picture pixel by pixel, in rows from the top left.
   *
   * @param argb gives the colour at x and y as {@code 0xAARRGGBB}, not premultiplied
   */
  public static Picture of(int width, int height, IntBinaryOperator argb) {
    requireSize(width, height, "A picture");
    byte[] rgba = new byte[4 * width * height];
    ByteBuffer out = ByteBuffer.wrap(rgba);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        out.putInt(Integer.rotateLeft(argb.applyAsInt(x, y), 8));
      }
    }
    return new Picture(width, height, rgba);
  }

  /** Reads a PNG or JPEG file, or throws {@link RenderError#BAD_PICTURE}. */
  public static Picture read(Path file) {
    try {
      if (Files.size(file) > MAX_FILE_BYTES) {
        throw RenderError.RENDER_LIMIT.exception(
            "%s has more than %s bytes. Use a smaller picture.".formatted(file, MAX_FILE_BYTES));
      }
      return decode(ByteBuffer.wrap(Files.readAllBytes(file)), file.toString());
    } catch (IOException e) {
      throw RenderError.BAD_PICTURE.exception("Cannot read " + file + ": " + e, e);
    }
  }

  /** Decodes the remaining bytes of a PNG or JPEG file; {@code name} appears in errors. */
  public static Picture decode(ByteBuffer encoded, String name) {
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer bytes =
          arena
              .allocate(encoded.remaining())
              .copyFrom(MemorySegment.ofBuffer(encoded))
              .asByteBuffer();
      int[] width = {0};
      int[] height = {0};
      int[] channels = {0};
      // This keeps stb's other decoders away from downloaded files.
      int magic = bytes.remaining() >= 4 ? bytes.getInt(0) : 0;
      boolean png = magic == 0x89504E47;
      if (!(png || magic >>> 8 == 0xFFD8FF)) {
        throw new DataFormatException("it does not begin as one");
      }
      if (!STBImage.stbi_info_from_memory(bytes, width, height, channels)) {
        throw new DataFormatException("its header is cut, damaged or of a rare kind");
      }
      requireSize(width[0], height[0], name);
      if (png) {
        PngCheck.run(bytes);
      } else {
        JpegCheck.run(bytes);
      }
      ByteBuffer pixels = STBImage.stbi_load_from_memory(bytes, width, height, channels, 4);
      if (pixels == null) {
        throw new DataFormatException("it cannot be decoded");
      }
      try {
        byte[] rgba = new byte[pixels.remaining()];
        pixels.get(0, rgba);
        return new Picture(width[0], height[0], rgba);
      } finally {
        STBImage.stbi_image_free(pixels);
      }
    } catch (DataFormatException e) {
      throw RenderError.BAD_PICTURE.exception(
          "%s is not a whole PNG or JPEG file: %s. Save it again in one of those formats."
              .formatted(name, e.getMessage()),
          e);
    }
  }

  private static void requireSize(int width, int height, String name) {
    if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE) {
      throw RenderError.RENDER_LIMIT.exception(
          "%s has %sx%s pixels. Each side must have 1 to %s."
              .formatted(name, width, height, MAX_SIDE));
    }
  }

  /** Writes a PNG file, creating its folder, or throws {@link RenderError#BAD_PICTURE}. */
  public void write(Path file) {
    var encoded = new ByteArrayOutputStream();
    try (Arena arena = Arena.ofConfined();
        STBIWriteCallback sink =
            STBIWriteCallback.create((context, data, size) -> {
              byte[] part = new byte[size];
              STBIWriteCallback.getData(data, size).get(part);
              encoded.writeBytes(part);
            })) {
      ByteBuffer pixels = arena.allocateFrom(JAVA_BYTE, rgba).asByteBuffer();
      if (!STBImageWrite.stbi_write_png_to_func(sink, 0, width, height, 4, pixels, 4 * width)) {
        throw new IOException("the PNG encoder ran out of memory");
      }
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.write(file, encoded.toByteArray());
    } catch (IOException e) {
      throw RenderError.BAD_PICTURE.exception("Cannot write " + file + ": " + e, e);
    }
  }

  /** Returns the width in pixels. */
  public int width() {
    return width;
  }

  /** Returns the height in pixels. */
  public int height() {
    return height;
  }

  /** Returns a pixel as {@code 0xRRGGBB}; the origin is the top left corner. */
  public int rgb(int x, int y) {
    return argb(x, y) & 0xFFFFFF;
  }

  /** Returns a pixel as {@code 0xAARRGGBB}, not premultiplied. */
  public int argb(int x, int y) {
    int at = 4 * (Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width));
    return rgba[at + 3] << 24
        | (rgba[at] & 0xFF) << 16
        | (rgba[at + 1] & 0xFF) << 8
        | (rgba[at + 2] & 0xFF);
  }

  /** Returns a read-only segment of all bytes. */
  public MemorySegment pixels() {
    return MemorySegment.ofArray(rgba).asReadOnly();
  }
}
