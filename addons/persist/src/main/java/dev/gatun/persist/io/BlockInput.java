package dev.gatun.persist.io;

import dev.gatun.error.GatunException;
import dev.gatun.memory.bits.Segments;
import dev.gatun.persist.error.FileError;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the payload of a save. It hands out no byte before its block has passed the checksum. */
public final class BlockInput implements AutoCloseable {
  private final Path file;
  private final FileChannel channel;

  @SuppressWarnings("MustBeClosedChecker") // Closed with the input.
  private final Arena arena = Arena.ofConfined();

  private final MemorySegment block = BlockFormat.newBlock(arena);
  private final ByteBuffer buffer = block.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
  private final MemorySegment word = arena.allocate(Long.BYTES);
  private int version;
  private int position;
  private int limit;
  private int blocks;

  /** The payload after the present block. */
  private long unread;

  /** How many elements the file may still have allocated without holding them. */
  private long allowance = 1 << 22;

  /** What to do with an open save. */
  @FunctionalInterface
  public interface Reading<T> {
    T from(BlockInput in) throws IOException;
  }

  private BlockInput(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  public static <T> T read(Path file, Reading<T> reading) {
    try (FileChannel channel = FileChannel.open(IoErrors.checkRegular(file));
        BlockInput in = new BlockInput(file, channel)) {
      in.readHeader();
      return reading.from(in);
    } catch (IOException e) {
      throw IoErrors.cannotRead(file, e);
    }
  }

  /**
   * Returns whether a file of this size may ask for so many more elements that it does not hold.
   */
  public boolean takeAllowance(long elements) {
    boolean allowed = elements <= allowance;
    allowance -= allowed ? elements : 0;
    return allowed;
  }

  public int version() {
    return version;
  }

  public long fileBytes() throws IOException {
    return channel.size();
  }

  public long remaining() {
    return unread + limit - position;
  }

  public int getByte() throws IOException {
    return (int) getLowBytes(1);
  }

  public int getInt() throws IOException {
    return (int) getLowBytes(Integer.BYTES);
  }

  public long getLong() throws IOException {
    return getLowBytes(Long.BYTES);
  }

  /** Reads a count, and refuses one that the rest of the file is too short for. */
  public int getCount(String what, long leastBytesEach) throws IOException {
    return checkCount(Integer.toUnsignedLong(getInt()), what, leastBytesEach);
  }

  public String getText() throws IOException {
    int length = getInt();
    if (length < 0) {
      char[] units =
          new char[checkCount(length & ~BlockFormat.WIDE_TEXT, "characters", Character.BYTES)];
      get(MemorySegment.ofArray(units), 0, (long) Character.BYTES * units.length);
      return new String(units);
    }
    byte[] utf8 = new byte[checkCount(length, "bytes of text", 1)];
    get(MemorySegment.ofArray(utf8), 0, length);
    return new String(utf8, StandardCharsets.UTF_8);
  }

  public List<String> getTexts() throws IOException {
    List<String> texts = new ArrayList<>();
    for (int i = getCount("names", Integer.BYTES); i > 0; i--) {
      texts.add(getText());
    }
    return texts;
  }

  public void get(MemorySegment target, long offset, long bytes) throws IOException {
    while (bytes > 0) {
      if (position == limit) {
        nextBlock();
      }
      int run = (int) Math.min(bytes, limit - position);
      MemorySegment.copy(block, position, target, offset, run);
      position += run;
      offset += run;
      bytes -= run;
    }
  }

  /** Checks the blocks that are left. */
  public void skipRest() throws IOException {
    while (unread > 0) {
      nextBlock();
    }
    position = limit;
  }

  /** Refuses the file unless the condition holds. {@code fault} completes "is damaged: ". */
  public void check(boolean sound, String fault) {
    if (!sound) {
      throw damaged(fault);
    }
  }

  public GatunException damaged(String fault) {
    return FileError.DAMAGED_SAVE.exception(
        "%s is damaged: %s. Use another copy of the save.".formatted(file, fault));
  }

  @Override
  public void close() {
    arena.close();
  }

  private int checkCount(long count, String what, long leastBytesEach) {
    if (count > Integer.MAX_VALUE || count * leastBytesEach > remaining()) {
      throw damaged(
          "it counts %s %s, and has only %s bytes left".formatted(count, what, remaining()));
    }
    return (int) count;
  }

  private long getLowBytes(int bytes) throws IOException {
    Segments.setLong(word, 0, 0);
    get(word, 0, bytes);
    return Segments.getLong(word, 0);
  }

  private void readHeader() throws IOException {
    int bytes = fill(BlockFormat.HEADER_BYTES);
    check(bytes > 0, "it is empty");
    long mask = bytes < Long.BYTES ? (1L << (Byte.SIZE * bytes)) - 1 : -1;
    if (buffer.getLong(0) != (BlockFormat.MAGIC & mask)) {
      throw FileError.NOT_A_SAVE.exception(
          "%s does not start as a Gatun save does. Give a file that SaveFile.save wrote, and copy it only as binary."
              .formatted(file));
    }
    check(bytes == BlockFormat.HEADER_BYTES, "it ends inside its header");
    check(
        isSound(BlockFormat.HEADER_BYTES - BlockFormat.CHECKSUM_BYTES, 0),
        "its header fails the checksum");
    version = buffer.getInt(Long.BYTES);
    check(version != 0, "its format version is zero");
    if (Integer.compareUnsigned(version, BlockFormat.VERSION) > 0) {
      throw FileError.NEWER_FORMAT.exception(
          "%s has format version %s, and this Gatun reads up to %s. Upgrade Gatun."
              .formatted(file, Integer.toUnsignedString(version), BlockFormat.VERSION));
    }
    unread = buffer.getLong(Long.BYTES + Integer.BYTES);
    check(unread >= 0 && unread < 1L << 62, "its length is impossible");
    allowance += Math.min(unread, 1L << 40) * 4;
    if (BlockFormat.fileBytes(unread) != channel.size()) {
      throw damaged(
          "it has %s bytes, and was written with %s"
              .formatted(channel.size(), BlockFormat.fileBytes(unread)));
    }
  }

  private void nextBlock() throws IOException {
    limit = (int) Math.min(unread, BlockFormat.PAYLOAD_BYTES);
    position = 0;
    int bytes = limit + BlockFormat.CHECKSUM_BYTES;
    check(limit > 0 && fill(bytes) == bytes, "it ends too soon");
    if (!isSound(limit, ++blocks)) {
      throw damaged(
          "the block at byte %s fails its checksum".formatted(channel.position() - bytes));
    }
    unread -= limit;
  }

  private boolean isSound(int bytes, int number) {
    return buffer.getInt(bytes) == BlockFormat.checksum(buffer, bytes, number);
  }

  /** Returns how many bytes there were. */
  private int fill(int bytes) throws IOException {
    buffer.clear().limit(bytes);
    for (int read = 0; read >= 0 && buffer.hasRemaining(); ) {
      read = channel.read(buffer);
    }
    return buffer.position();
  }
}
