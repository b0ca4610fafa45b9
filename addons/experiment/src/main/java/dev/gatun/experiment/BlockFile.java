package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A locked file of checksummed blocks, which only grows. Thread-safe. It writes without a channel,
 * which a model that interrupts its thread would close for all runs.
 */
final class BlockFile implements Closeable {
  private static final byte[] MAGIC = "Gatun sweep 1\n".getBytes(StandardCharsets.US_ASCII);
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  /** Where the first block is. */
  static final long START = MAGIC.length;

  /** On POSIX, closing a second handle of a file drops the process's lock, so none is opened. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final RandomAccessFile file;
  private long end;
  private boolean closed;

  private BlockFile(Path path, RandomAccessFile file) {
    this.path = path;
    this.file = file;
  }

  /** Opens or creates the file. The lock ends with the process, however that ends. */
  static BlockFile open(Path name) throws IOException {
    Path path = name.toAbsolutePath().resolveSibling("").toRealPath().resolve(name.getFileName());
    if (!OPEN.add(path)) {
      throw inUse(name);
    }
    BlockFile blocks;
    try {
      blocks = new BlockFile(path, new RandomAccessFile(path.toFile(), "rw"));
    } catch (IOException e) {
      OPEN.remove(path);
      throw e;
    }
    try {
      // A sweep that has just finished may have deleted the file between opening and locking.
      if (blocks.file.getChannel().tryLock() == null || !Files.exists(path)) {
        throw inUse(name);
      }
      blocks.end = blocks.file.length();
      return blocks;
    } catch (IOException | RuntimeException e) {
      blocks.close();
      throw e;
    }
  }

  private static GatunException inUse(Path name) {
    return ExperimentError.FILE_IN_USE.exception(
        "Another sweep is writing %s. Wait for it, or choose another file.".formatted(name));
  }

  static long after(long position, byte[] block) {
    return position + HEADER_BYTES + block.length;
  }

  /** Returns whether it starts with anything but the magic, or a part that a kill left of it. */
  synchronized boolean isForeign() throws IOException {
    byte[] start = new byte[(int) Math.min(end, START)];
    file.seek(0);
    file.readFully(start);
    return !Arrays.equals(start, 0, start.length, MAGIC, 0, start.length);
  }

  synchronized void clear() throws IOException {
    truncate(0);
    file.seek(0);
    file.write(MAGIC);
    end = START;
  }

  synchronized void truncate(long position) throws IOException {
    file.setLength(position);
    end = position;
  }

  /** Returns the position of the new block, which is not empty. */
  synchronized long append(byte[] block) throws IOException {
    long position = end;
    ByteBuffer whole = ByteBuffer.allocate(HEADER_BYTES + block.length);
    file.seek(position);
    file.write(whole.putInt(block.length).putInt(checksum(block)).put(block).array());
    end = after(position, block);
    return position;
  }

  /** Returns null at the end, and for a block that is torn or damaged. */
  synchronized byte @Nullable [] read(long position) throws IOException {
    if (end - position < HEADER_BYTES) {
      return null;
    }
    byte[] header = new byte[HEADER_BYTES];
    file.seek(position);
    file.readFully(header);
    ByteBuffer fields = ByteBuffer.wrap(header);
    int length = fields.getInt();
    if (length <= 0 || length > end - position - HEADER_BYTES) {
      return null;
    }
    byte[] block = new byte[length];
    file.readFully(block);
    return checksum(block) == fields.getInt() ? block : null;
  }

  synchronized void delete() throws IOException {
    if (!path.toFile().delete()) {
      close(); // Windows deletes no open file.
      Files.deleteIfExists(path);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (!closed) {
      closed = true;
      try {
        file.close();
      } finally {
        OPEN.remove(path);
      }
    }
  }

  private static int checksum(byte[] block) {
    CRC32C sum = new CRC32C();
    sum.update(block);
    return (int) sum.getValue();
  }
}
