package dev.gatun.demo.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.demo.run.OutputFiles;
import dev.gatun.demo.scene.BadInputException;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The report and its attachments, which end up in one zip file. */
final class Findings implements Closeable {
  private static final String CRASH_LOG = "crash-";

  private final StringBuilder report = new StringBuilder();
  private final Path file;
  private final PrintWriter out;
  private final Path folder;

  Findings(Path file, PrintWriter out) throws IOException {
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".zip")) {
      throw new BadInputException("--out " + file + ": it is a zip file, so end the name in .zip.");
    }
    OutputFiles.prepare("--out", file);
    this.file = file;
    this.out = out;
    folder = Files.createTempDirectory("gatun-doctor");
  }

  /** Returns the folder whose files are attached. */
  Path folder() {
    return folder;
  }

  /** Returns the pattern for a JVM's {@code ErrorFile}. */
  Path crashLogs() {
    return folder.resolve(CRASH_LOG + "%p.txt");
  }

  synchronized void add(String line) {
    report.append(line).append('\n');
    out.println(line);
  }

  /** Adds what a JVM prints, less what each one does. */
  void addAll(InputStream output) {
    try (var lines = new BufferedReader(new InputStreamReader(output, UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.contains("Using incubator modules")) {
          add(line);
        }
      }
    } catch (IOException e) {
      add("The rest of the output is lost: " + e);
    }
  }

  synchronized void write() throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("report.txt"));
      zip.write(report.toString().getBytes(UTF_8));
      for (Path attachment : attachments()) {
        String name = String.valueOf(attachment.getFileName());
        byte[] bytes = Files.readAllBytes(attachment);
        zip.putNextEntry(new ZipEntry(name));
        zip.write(name.startsWith(CRASH_LOG) ? upToTheStack(bytes) : bytes);
      }
    }
  }

  /** The rest of a crash log has memory and environment variables, which are not for sharing. */
  private static byte[] upToTheStack(byte[] log) {
    return new String(log, ISO_8859_1)
        .split("(?m)^(Registers:|-+ +P R O C E S S)", 2)[0].getBytes(ISO_8859_1);
  }

  private List<Path> attachments() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  @Override
  public void close() throws IOException {
    for (Path attachment : attachments()) {
      Files.delete(attachment);
    }
    Files.delete(folder);
  }
}
