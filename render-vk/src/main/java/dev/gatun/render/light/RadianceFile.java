package dev.gatun.render.light;

import dev.gatun.error.GatunException;
import dev.gatun.render.error.RenderError;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a panorama from a Radiance {@code .hdr} file. stb would make up the pixels of a file that
 * ends early, and LWJGL 3.4.3's build of it garbles one that is not run-length encoded.
 */
public final class RadianceFile {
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
      return new RadianceFile(file, bytes.flip()).decode(arena);
    } catch (BufferUnderflowException e) {
      throw damaged(file, "it ends early");
    } catch (IOException e) {
      throw RenderError.BAD_PICTURE.exception("Cannot read " + file + ": " + e, e);
    }
  }

  private CubeMap decode(Arena arena) {
    String signature = line();
    if (!signature.equals("#?RADIANCE") && !signature.equals("#?RGBE")) {
      throw damaged(file, "it does not start with #?RADIANCE");
    }
    boolean known = false;
    for (String line = line(); !line.isEmpty(); line = line()) {
      known |= line.equals(FORMAT);
    }
    if (!known) {
      throw damaged(file, "its header lacks " + FORMAT);
    }
    Matcher size = SIZE.matcher(line());
    if (!size.matches()) {
      throw damaged(file, "its size is not given as -Y height +X width");
    }
    int height = Integer.parseInt(size.group(1));
    int width = Integer.parseInt(size.group(2));
    if (width > MAX_WIDTH || height > MAX_HEIGHT) {
      throw tooLarge(file, width + "x" + height + " pixels");
    }
    if (width == 0 || height == 0) {
      throw damaged(file, "it has no pixels");
    }
    // Before any room is taken. A run of 127 pixels needs two bytes for each channel.
    if (bytes.remaining() < (long) width * height / 16) {
      throw new BufferUnderflowException();
    }
    FloatBuffer pixels =
        arena
            .allocate(3L * Float.BYTES * width * height)
            .asByteBuffer()
            .order(ByteOrder.nativeOrder())
            .asFloatBuffer();
    // An encoded row starts with 2, 2 and its width, which no plain pixel does.
    boolean encoded =
        width >= LEAST_ENCODED_WIDTH && bytes.duplicate().getInt() >>> 15 == 0x0202 << 1;
    byte[] rgbe = new byte[4 * width];
    for (int row = 0; row < height; row++) {
      if (encoded) {
        readEncodedRow(row, rgbe);
      } else {
        bytes.get(rgbe);
      }
      for (int at = 0; at < rgbe.length; at += 4) {
        float unit = rgbe[at + 3] == 0 ? 0 : Math.scalb(1f, (rgbe[at + 3] & 0xFF) - 136);
        for (int channel = 0; channel < 3; channel++) {
          pixels.put((rgbe[at + channel] & 0xFF) * unit);
        }
      }
    }
    return CubeMap.ofPanorama(pixels, width, height);
  }

  private void readEncodedRow(int row, byte[] rgbe) {
    int width = rgbe.length / 4;
    boolean sound = bytes.getInt() == (0x0202 << 16 | width);
    for (int channel = 0; channel < 4; channel++) {
      for (int x = 0; x < width; ) {
        int code = bytes.get() & 0xFF;
        boolean repeats = code > 128;
        int end = x + (repeats ? code - 128 : code);
        if (!sound || end == x || end > width) {
          throw damaged(file, "row " + row + " is damaged");
        }
        for (byte repeated = repeats ? bytes.get() : 0; x < end; x++) {
          rgbe[4 * x + channel] = repeats ? repeated : bytes.get();
        }
      }
    }
  }

  /** Returns the start of the next line. */
  private String line() {
    var line = new StringBuilder();
    for (byte next = bytes.get(); next != '\n'; next = bytes.get()) {
      if (next == 0) {
        throw damaged(file, "its header is not text");
      }
      if (line.length() < MAX_LINE) {
        line.append((char) (next & 0xFF));
      }
    }
    return line.toString();
  }

  private static GatunException damaged(Path file, String reason) {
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
