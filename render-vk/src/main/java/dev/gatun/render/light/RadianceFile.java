package dev.gatun.render.light;

import dev.gatun.error.GatunException;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.library.LibrarySettings;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.stb.STBImage;

/**
 * Reads a panorama from a Radiance {@code .hdr} file. stb decodes it, but makes up the pixels of a
 * file that ends early, so its rows are walked first.
 */
public final class RadianceFile {
  static {
    LibrarySettings.avoidUnsafe();
  }

  private static final int MAX_WIDTH = 8192;
  private static final int MAX_HEIGHT = 4096;
  // The longest encoding takes two bytes for each channel.
  private static final long MAX_BYTES = 9L * MAX_WIDTH * MAX_HEIGHT;
  private static final int MAX_LINE = 1000;
  private static final int LEAST_ENCODED_WIDTH = 8;
  private static final String FORMAT = "FORMAT=32-bit_rle_rgbe";
  private static final Pattern SIZE = Pattern.compile("-Y +(\\d{1,9}) +\\+X +(\\d{1,9}) *");

  private final Path file;
  private final ByteBuffer bytes;

  private RadianceFile(Path file, ByteBuffer bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  /** Reads a file, or throws an error that names it. */
  public static CubeMap read(Path file) {
    try (Arena arena = Arena.ofConfined();
        FileChannel channel = FileChannel.open(file)) {
      long size = Files.size(file);
      if (size > MAX_BYTES) {
        throw tooLarge(file, size + " bytes");
      }
      ByteBuffer bytes = arena.allocate(size).asByteBuffer();
      while (bytes.hasRemaining() && channel.read(bytes) >= 0) {
        // A read may stop short.
      }
      return new RadianceFile(file, bytes.flip()).decode();
    } catch (IOException e) {
      throw RenderError.BAD_PICTURE.exception("Cannot read " + file + ": " + e, e);
    }
  }

  private CubeMap decode() {
    try {
      check();
    } catch (BufferUnderflowException e) {
      throw damaged("it ends early");
    }
    int[] width = {0};
    int[] height = {0};
    FloatBuffer pixels =
        STBImage.stbi_loadf_from_memory(bytes.rewind(), width, height, new int[1], 3);
    if (pixels == null) {
      throw damaged("the decoder says \"" + STBImage.stbi_failure_reason() + "\"");
    }
    try {
      return CubeMap.ofPanorama(pixels, width[0], height[0]);
    } finally {
      STBImage.stbi_image_free(pixels);
    }
  }

  private void check() {
    String signature = line();
    if (!signature.equals("#?RADIANCE") && !signature.equals("#?RGBE")) {
      throw damaged("it does not start with #?RADIANCE");
    }
    boolean rgbe = false;
    for (String line = line(); !line.isEmpty(); line = line()) {
      rgbe |= line.equals(FORMAT);
    }
    if (!rgbe) {
      throw damaged("its header lacks " + FORMAT);
    }
    Matcher size = SIZE.matcher(line());
    if (!size.matches()) {
      throw damaged("its size is not given as -Y height +X width");
    }
    int height = Integer.parseInt(size.group(1));
    int width = Integer.parseInt(size.group(2));
    if (width > MAX_WIDTH || height > MAX_HEIGHT) {
      throw tooLarge(file, width + "x" + height + " pixels");
    }
    if (width == 0 || height == 0) {
      throw damaged("it has no pixels");
    }
    // An encoded row starts with 2, 2 and its width, which no plain pixel does.
    if (width >= LEAST_ENCODED_WIDTH && bytes.duplicate().getInt() >>> 15 == 0x0202 << 1) {
      for (int row = 0; row < height; row++) {
        checkRow(row, width);
      }
    } else {
      skip(4 * width * height);
    }
  }

  private void checkRow(int row, int width) {
    boolean sound = bytes.getInt() == (0x0202 << 16 | width);
    for (int channel = 0; sound && channel < 4; channel++) {
      for (int left = width; sound && left > 0; ) {
        int code = bytes.get() & 0xFF;
        int count = code > 128 ? code - 128 : code;
        skip(code > 128 ? 1 : count);
        left -= count;
        sound = count > 0 && left >= 0;
      }
    }
    if (!sound) {
      throw damaged("row " + row + " is damaged");
    }
  }

  private void skip(int count) {
    if (count > bytes.remaining()) {
      throw new BufferUnderflowException();
    }
    bytes.position(bytes.position() + count);
  }

  /** Returns the start of the next line. A zero is refused, since stb would end the line there. */
  private String line() {
    var line = new StringBuilder();
    for (byte next = bytes.get(); next != '\n'; next = bytes.get()) {
      if (next == 0) {
        throw damaged("its header is not text");
      }
      if (line.length() < MAX_LINE) {
        line.append((char) (next & 0xFF));
      }
    }
    return line.toString();
  }

  private GatunException damaged(String reason) {
    return RenderError.BAD_PICTURE.exception(
        "%s is not a whole Radiance .hdr file: %s. Fetch or export it again."
            .formatted(file, reason));
  }

  private static GatunException tooLarge(Path file, String size) {
    return RenderError.RENDER_LIMIT.exception(
        "%s has %s. An environment may have %sx%s pixels, and shows no more than 2048x1024. Scale it down."
            .formatted(file, size, MAX_WIDTH, MAX_HEIGHT));
  }
}
