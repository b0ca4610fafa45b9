package dev.gatun.demo.bodies;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.demo.scene.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Turns a file in any usual encoding into text whose lines end in {@code \n}. */
final class TextFile {
  static final int MAX_BYTES = 128 << 20;
  static final int MAX_LINE = 100_000;

  // Byte-order marks, zero-width spaces, direction marks, and the end-of-file mark of DOS.
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\uFEFF\\u200B\\u200E\\u200F\\u2060\\x1A]");
  private static final Pattern WIDE_SPACE =
      Pattern.compile("[\\u00A0\\u2000-\\u200A\\u202F\\u3000]");

  private TextFile() {}

  static String read(Path file) {
    String text = decode(bytesOf(file));
    if (text.indexOf('\0') >= 0) {
      throw notText();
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

  /** Detectors that go by statistics misread an accented name in a table of numbers. */
  private static String decode(byte[] bytes) {
    // UTF-32LE comes first, because its mark begins with that of UTF-16LE.
    for (Charset marked : List.of(UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE)) {
      byte[] mark = "\uFEFF".getBytes(marked);
      if (bytes.length >= mark.length
          && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
        return new String(bytes, marked);
      }
    }
    if (isMostlyZero(bytes, 1) != isMostlyZero(bytes, 0)) {
      return new String(bytes, isMostlyZero(bytes, 1) ? UTF_16LE : UTF_16BE);
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException _) {
      int start = bytes[0] == (byte) 0xEF && bytes.length > 2 && bytes[1] == (byte) 0xBB ? 3 : 0;
      return new String(bytes, start, bytes.length - start, Charset.forName("windows-1252"));
    }
  }

  /** In UTF-16 without a mark, digits and Latin letters leave every other byte zero. */
  private static boolean isMostlyZero(byte[] bytes, int parity) {
    int length = Math.min(bytes.length, 4096);
    int zeros = 0;
    for (int i = parity; i < length; i += 2) {
      zeros += bytes[i] == 0 ? 1 : 0;
    }
    return zeros > length / 4;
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

  private static BadInputException notText() {
    return new BadInputException(
        "this is not a text file. Save a spreadsheet as CSV, and unpack an archive.");
  }
}
