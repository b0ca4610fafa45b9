package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The finished runs of an unfinished sweep, in the order in which they finished. Thread-safe.
 *
 * <p>The first block holds the settings. A run's samples fill blocks of their own, among those of
 * other runs, and count only once a last block has listed them. So memory holds one block for each
 * thread and one position for each run, and a kill at any moment loses only the runs in progress.
 */
final class Journal implements Closeable {
  private static final int BLOCK_BYTES = 64 << 10;
  private static final int SETTINGS = 'S';
  private static final int SAMPLES = 'D';
  private static final int ENDING = 'E';

  private final BlockFile file;

  /** Where each run's last block is, or 0 if it has not finished. */
  private final long[] endings;

  /** A finished run. Its samples are those of the listed blocks, and then the rest, once. */
  record Entry(@Nullable Failure failure, List<Long> blocks, InputStream rest) {}

  private Journal(BlockFile file, int runs) {
    this.file = file;
    this.endings = new long[runs];
  }

  /** Opens and locks a journal. With {@code discard}, one of other settings is started afresh. */
  static Journal open(Path path, Settings settings, int runs, boolean discard) throws IOException {
    Journal journal = new Journal(BlockFile.open(path), runs);
    try {
      journal.recover(path, settings, discard);
      return journal;
    } catch (IOException | RuntimeException e) {
      journal.close();
      throw e;
    }
  }

  private void recover(Path path, Settings settings, boolean discard) throws IOException {
    if (file.isForeign() && !discard) {
      throw otherSettings(path, "is not the record of an unfinished sweep");
    }
    byte[] block = file.isForeign() ? null : file.read(BlockFile.START);
    String differences = block == null ? "" : settings.differencesFrom(contentOf(block));
    if (!differences.isEmpty() && !discard) {
      throw otherSettings(path, "holds an unfinished sweep with other settings: " + differences);
    }
    if (block == null || !differences.isEmpty()) {
      file.clear();
      Block first = new Block(SETTINGS);
      settings.write(first.data);
      file.append(first.toByteArray());
      return;
    }
    long position = BlockFile.START;
    for (; block != null; block = file.read(position)) {
      if (block[0] == ENDING) {
        endings[contentOf(block).readInt()] = position;
      }
      position = BlockFile.after(position, block);
    }
    file.truncate(position);
  }

  private static GatunException otherSettings(Path path, String finding) {
    return ExperimentError.OTHER_SETTINGS.exception(
        "%s %s. Use the earlier settings or another file, or ask to overwrite it, which discards those runs."
            .formatted(path, finding));
  }

  /** Returns the numbers of the runs that have not finished. */
  synchronized int[] pending() {
    return IntStream.range(0, endings.length).filter(run -> endings[run] == 0).toArray();
  }

  /** Starts an attempt, and calls back once it is kept. */
  Runner.Attempt start(Run run, Runnable kept) {
    return new Appender(run.number(), kept);
  }

  synchronized Entry entryOf(int run) throws IOException {
    DataInputStream in = contentAt(endings[run]);
    in.skipNBytes(Integer.BYTES);
    Failure failure =
        in.readBoolean() ? new Failure(run, in.readLong(), RowCodec.readText(in)) : null;
    List<Long> blocks = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      blocks.add(in.readLong());
    }
    return new Entry(failure, blocks, in);
  }

  /** Reads a block at a time, and throws {@link UncheckedIOException} if one is damaged. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
  InputStream samplesOf(Entry entry) {
    Iterator<Long> blocks = entry.blocks().iterator();
    Enumeration<InputStream> parts =
        new Enumeration<>() {
          @Override
          public boolean hasMoreElements() {
            return blocks.hasNext();
          }

          @Override
          public InputStream nextElement() {
            return Uncheck.get(() -> contentAt(blocks.next()));
          }
        };
    return new BufferedInputStream(
        new SequenceInputStream(new SequenceInputStream(parts), entry.rest()));
  }

  /** Deletes the file, while it is still locked where the system allows that. */
  void delete() throws IOException {
    file.delete();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private DataInputStream contentAt(long position) throws IOException {
    byte[] block = file.read(position);
    if (block == null) {
      throw new IOException("its record of finished runs was changed by another program");
    }
    return contentOf(block);
  }

  private static DataInputStream contentOf(byte[] block) {
    return new DataInputStream(new ByteArrayInputStream(block, 1, block.length - 1));
  }

  private synchronized boolean keep(int run, byte[] ending) throws IOException {
    if (endings[run] != 0) {
      return false;
    }
    endings[run] = file.append(ending);
    return true;
  }

  /** A block that is being filled. Its first byte is its kind. */
  private static final class Block extends ByteArrayOutputStream {
    final DataOutputStream data = new DataOutputStream(this);

    Block(int kind) {
      write(kind);
    }
  }

  private final class Appender extends OutputStream implements Runner.Attempt {
    private final int run;
    private final Runnable kept;
    private final List<Long> blocks = new ArrayList<>();
    private final Block open = new Block(SAMPLES);

    Appender(int run, Runnable kept) {
      this.run = run;
      this.kept = kept;
    }

    @Override
    public OutputStream samples() {
      return this;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      open.write(bytes, offset, length);
      if (open.size() >= BLOCK_BYTES) {
        blocks.add(file.append(open.toByteArray()));
        open.reset();
        open.write(SAMPLES);
      }
    }

    @Override
    public void finish(@Nullable Failure failure) throws IOException {
      Block ending = new Block(ENDING);
      ending.data.writeInt(run);
      ending.data.writeBoolean(failure != null);
      if (failure != null) {
        ending.data.writeLong(failure.step());
        RowCodec.writeText(failure.message(), ending.data);
      }
      ending.data.writeInt(blocks.size());
      for (long block : blocks) {
        ending.data.writeLong(block);
      }
      contentOf(open.toByteArray()).transferTo(ending);
      if (keep(run, ending.toByteArray())) {
        kept.run();
      }
    }
  }
}
