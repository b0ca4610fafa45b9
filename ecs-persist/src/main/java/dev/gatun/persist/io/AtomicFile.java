package dev.gatun.persist.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file beside its target, and gives it the target's name only once it is on the disk. */
public final class AtomicFile {
  private static final System.Logger LOG = System.getLogger("dev.gatun");

  private AtomicFile() {}

  /** What goes into the file. It leaves the channel open. */
  @FunctionalInterface
  public interface Contents {
    void writeTo(FileChannel channel) throws IOException;
  }

  public static void write(Path file, Contents contents) {
    try {
      // A link stays a link, and the file behind it is replaced.
      boolean exists = Files.exists(FileFaults.checkRegular(file));
      Path target = exists ? file.toRealPath() : file.toAbsolutePath();
      if (exists && !Files.isWritable(target)) {
        throw new IOException("it is read-only");
      }
      Path draft =
          target.resolveSibling(
              ".gatun-%016x.tmp".formatted(ThreadLocalRandom.current().nextLong()));
      try {
        try (FileChannel channel =
            FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
          PosixFileAttributeView earlier =
              Files.getFileAttributeView(target, PosixFileAttributeView.class);
          if (exists && earlier != null) {
            Files.setPosixFilePermissions(draft, earlier.readAttributes().permissions());
          }
          contents.writeTo(channel);
          channel.force(true);
        }
        Files.move(
            draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      } finally {
        Files.deleteIfExists(draft);
      }
      syncFolder(requireNonNull(target.getParent()));
    } catch (IOException e) {
      throw FileFaults.cannotWrite(file, e);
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
