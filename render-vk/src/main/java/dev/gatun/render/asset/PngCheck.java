package dev.gatun.render.asset;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;

/** Checks the chunks of a PNG file against their checksums, which stb ignores. */
final class PngCheck {
  private static final int SIGNATURE_BYTES = 8;
  // A length, a type and a checksum.
  private static final int FRAME_BYTES = 12;
  private static final int IEND = 0x49454E44;

  private PngCheck() {}

  static void run(ByteBuffer file) throws DataFormatException {
    var crc = new CRC32();
    int at = SIGNATURE_BYTES;
    int type = 0;
    while (type != IEND) {
      int room = file.limit() - at - FRAME_BYTES;
      if (room < 0 || Integer.toUnsignedLong(file.getInt(at)) > room) {
        throw new DataFormatException("it ends early");
      }
      int length = file.getInt(at);
      type = file.getInt(at + 4);
      crc.reset();
      crc.update(file.slice(at + 4, length + 4));
      if ((int) crc.getValue() != file.getInt(at + 8 + length)) {
        throw new DataFormatException("the chunk at byte " + at + " does not match its checksum");
      }
      at += FRAME_BYTES + length;
    }
  }
}
