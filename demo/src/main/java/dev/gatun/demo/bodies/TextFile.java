package dev.gatun.demo.bodies;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import cn.hutool.core.io.BOMInputStream;
import cn.hutool.core.io.CharsetDetector;
import cn.hutool.core.io.IoUtil;
import dev.gatun.demo.scene.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Turns a file in any usual encoding into text whose lines end in {@code \n}. */
final class TextFile {
  static final int MAX_BYTES = 128 << 20;
  static final int MAX_LINE = 100_000;

  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  // Byte-order marks, zero-width spaces, direction marks, and the end-of-file mark of DOS.
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\uFEFF\\u200B\\u200E\\u200F\\u2060\\x1A]");
  private static final Pattern WIDE_SPACE =
      Pattern.compile("[\\u00A0\\u2000-\\u200A\\u202F\\u3000]");

  private TextFile() {}

  static String read(Path file) {
    byte[] bytes = bytesOf(file);
    String text = bytes.length == 0 ? "" : decode(bytes);
    if (text.indexOf('\0') >= 0) {
      throw new BadInputException(
          "this is not a text file, or is UTF-16 or UTF-32 without a byte order mark."
              + " Save it as CSV in UTF-8, and unpack an archive.");
    }
    // "\r\r\n" is what a program on Windows writes when it translates line ends twice.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', '\n');
    checkLineLengths(text);
    return WIDE_SPACE.matcher(INVISIBLE.matcher(text).replaceAll("")).replaceAll(" ");
  }

  private static byte[] bytesOf(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException("this is a folder. Name a file of bodies.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      // A pipe has no size, so the read is capped as well.
      if (Files.size(file) <= MAX_BYTES) {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length <= MAX_BYTES) {
          return bytes;
        }
      }
      throw new BadInputException("the file is over the limit of " + (MAX_BYTES >> 20) + " MiB.");
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no such file.", e);
    } catch (AccessDeniedException e) {
      throw new BadInputException("you have no permission to read it.", e);
    } catch (IOException e) {
      throw new BadInputException("it cannot be read: " + e.getMessage(), e);
    }
  }

  /**
   * Goes by a byte order mark, or else by the first encoding that all bytes are valid in. Detectors
   * that go by statistics misread an accented name in a table of numbers.
   */
  private static String decode(byte[] bytes) {
    Charset unmarked =
        CharsetDetector.detect(
            bytes.length, new ByteArrayInputStream(bytes), UTF_8, WINDOWS_1252, ISO_8859_1);
    return IoUtil.read(
        IoUtil.getReader(new BOMInputStream(new ByteArrayInputStream(bytes), unmarked.name())));
  }

  private static void checkLineLengths(String text) {
    int line = 1;
    for (int start = 0; start < text.length(); line++) {
      int end = endOfLine(text, start);
      if (end - start > MAX_LINE) {
        throw LineErrors.at(line, "longer than the limit of " + MAX_LINE + " characters.");
      }
      start = end + 1;
    }
  }

  static int endOfLine(String text, int start) {
    int end = text.indexOf('\n', start);
    return end < 0 ? text.length() : end;
  }
}
