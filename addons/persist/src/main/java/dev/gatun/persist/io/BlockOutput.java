package dev.gatun.persist.io;

import dev.gatun.memory.bits.Segments;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes the payload of a save. */
public final class BlockOutput implements AutoCloseable {
  private final FileChannel channel;

  @SuppressWarnings("MustBeClosedChecker") // Closed with the output.
  private final Arena arena = Arena.ofConfined();

  private final MemorySegment block = BlockFormat.newBlock(arena);
  private final ByteBuffer buffer = block.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
  private final MemorySegment word = arena.allocate(Long.BYTES);
  private int filled;
  private int blocks;
  private long payload;

  public BlockOutput(FileChannel channel) throws IOException {
    this.channel = channel.position(BlockFormat.HEADER_BYTES);
  }

  public void putByte(int value) throws IOException {
    putLowBytes(value, 1);
  }

  public void putInt(int value) throws IOException {
    putLowBytes(value, Integer.BYTES);
  }

  public void putLong(long value) throws IOException {
    putLowBytes(value, Long.BYTES);
  }

  public void putText(String text) throws IOException {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    boolean wide = !new String(utf8, StandardCharsets.UTF_8).equals(text);
    MemorySegment bytes =
        wide ? MemorySegment.ofArray(text.toCharArray()) : MemorySegment.ofArray(utf8);
    putInt(wide ? BlockFormat.WIDE_TEXT | text.length() : utf8.length);
    put(bytes, 0, bytes.byteSize());
  }

  public void putTexts(List<String> texts) throws IOException {
    putInt(texts.size());
    for (String text : texts) {
      putText(text);
    }
  }

  public void put(MemorySegment source, long offset, long bytes) throws IOException {
    while (bytes > 0) {
      int run = (int) Math.min(bytes, BlockFormat.PAYLOAD_BYTES - filled);
      MemorySegment.copy(source, offset, block, filled, run);
      filled += run;
      offset += run;
      bytes -= run;
      if (filled == BlockFormat.PAYLOAD_BYTES) {
        endBlock();
      }
    }
  }

  /** Writes the last block, and then the header. */
  public void finish() throws IOException {
    if (filled > 0) {
      endBlock();
    }
    buffer.putLong(BlockFormat.MAGIC).putInt(BlockFormat.VERSION).putLong(payload);
    channel.position(0);
    write(BlockFormat.HEADER_BYTES - BlockFormat.CHECKSUM_BYTES, 0);
  }

  @Override
  public void close() {
    arena.close();
  }

  private void putLowBytes(long value, int bytes) throws IOException {
    Segments.setLong(word, 0, value);
    put(word, 0, bytes);
  }

  private void endBlock() throws IOException {
    write(filled, ++blocks);
    payload += filled;
    filled = 0;
  }

  private void write(int bytes, int number) throws IOException {
    buffer.clear().putInt(bytes, BlockFormat.checksum(buffer, bytes, number));
    buffer.limit(bytes + BlockFormat.CHECKSUM_BYTES);
    while (buffer.hasRemaining()) {
      channel.write(buffer);
    }
    buffer.clear();
  }
}
