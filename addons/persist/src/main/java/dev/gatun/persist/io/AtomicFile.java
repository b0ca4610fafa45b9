package dev.gatun.persist.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file beside its target, and gives it the target's name only once it is on the disk. */
public final class AtomicFile {
  private static final System.Logger LOG = System.getLogger("dev.gatun");
  private static final long LONGEST_PAUSE_MILLIS = 512;

  private AtomicFile() {}

  /** What goes into the file. It leaves the channel open. */
  @FunctionalInterface
  public interface Contents {
    void writeTo(FileChannel channel) throws IOException;
  }

  @FunctionalInterface
  interface Move {
    void run() throws IOException;
  }

  @FunctionalInterface
  interface Pause {
    void take(long millis) throws InterruptedException;
  }

  public static void write(Path file, Contents contents) {
    try {
      // A link stays a link, and the file behind it is replaced.
      boolean exists = Files.exists(IoErrors.checkRegular(file));
      Path target = exists ? file.toRealPath() : file.toAbsolutePath();
      if (exists && !Files.isWritable(target)) {
        throw new IOException("it is read-only");
      }
      Path temporary =
          target.resolveSibling(
              ".gatun-%016x.tmp".formatted(ThreadLocalRandom.current().nextLong()));
      try {
        try (FileChannel channel =
            FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
          PosixFileAttributeView earlier =
              Files.getFileAttributeView(target, PosixFileAttributeView.class);
          if (exists && earlier != null) {
            Files.setPosixFilePermissions(temporary, earlier.readAttributes().permissions());
          }
          contents.writeTo(channel);
          channel.force(true);
        }
        retry(
            () ->
                Files.move(
                    temporary,
                    target,
                    StandardCopyOption.ATOMIC_MOVE,
                    StandardCopyOption.REPLACE_EXISTING),
            Thread::sleep);
      } catch (IOException | RuntimeException | Error e) {
        discard(temporary, e);
        throw e;
      }
      syncFolder(requireNonNull(target.getParent()));
    } catch (IOException e) {
      throw IoErrors.cannotWrite(file, e);
    }
  }

  /**
   * Tries for about a second. Windows refuses a move while a virus scanner or an indexer has either
   * file open, which the JDK reports as denied access or as a plain {@link FileSystemException}.
   */
  static void retry(Move move, Pause pause) throws IOException {
    for (long millis = 1; ; millis *= 2) {
      try {
        move.run();
        return;
      } catch (FileSystemException e) {
        boolean mayPass =
            e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
        if (!mayPass || millis > LONGEST_PAUSE_MILLIS) {
          throw e;
        }
        try {
          pause.take(millis);
        } catch (InterruptedException _) {
          Thread.currentThread().interrupt();
          throw e;
        }
      }
    }
  }

  /** What holds the file may also keep it from being deleted, which must not hide the cause. */
  private static void discard(Path temporary, Throwable cause) {
    try {
      Files.deleteIfExists(temporary);
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
  }

  /** Makes the new name survive a power cut. Without it, one of the two files is still whole. */
  private static void syncFolder(Path folder) {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "This file system cannot sync a folder", e);
    }
  }
}
