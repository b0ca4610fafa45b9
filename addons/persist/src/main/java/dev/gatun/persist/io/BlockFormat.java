package dev.gatun.persist.io;

import dev.gatun.persist.error.FileError;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** How a save frames its payload: a header, then blocks that each end in a checksum. */
final class BlockFormat {
  /** The bytes {@code 89 G A T U N CR LF}, which a transfer as text would change. */
  static final long MAGIC = 0x0A0D_4E55_5441_4789L;

  static final int VERSION = 2;
  static final int HEADER_BYTES = 24;
  static final int CHECKSUM_BYTES = 4;

  /** Small enough to stay in the cache between the read, the checksum and the copy. */
  static final int PAYLOAD_BYTES = 256 << 10;

  /** Set in the length of text that UTF-8 cannot hold, and that is UTF-16. */
  static final int WIDE_TEXT = 1 << 31;

  private BlockFormat() {}

  static MemorySegment newBlock(Arena arena) {
    if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
      throw FileError.CANNOT_READ.exception(
          "Saves are little-endian, and this processor is not. Use a JSON scene.");
    }
    return arena.allocate(PAYLOAD_BYTES + CHECKSUM_BYTES, 64);
  }

  /** The block's number takes part, so that blocks cannot change places. The header's is zero. */
  static int checksum(ByteBuffer block, int bytes, int number) {
    CRC32C crc = new CRC32C();
    crc.update(block.slice(0, bytes));
    return (int) crc.getValue() + number;
  }

  static long fileBytes(long payload) {
    return HEADER_BYTES + payload + Math.ceilDiv(payload, PAYLOAD_BYTES) * CHECKSUM_BYTES;
  }
}
