package dev.gatun.demo.doctor;

import dev.gatun.demo.run.OptionValues;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.render.Transfer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Examines each device in each transfer mode. Each {@link Examination} has a JVM of its own, so
 * that a driver that crashes or hangs is one more finding.
 */
@Command(
    sortOptions = false,
    description =
        "Describe this machine, draw known pictures on each GPU in both transfer modes, and write"
            + " one file to attach to a bug report.")
public final class Doctor {
  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Check only the devices with this in their name.")
  String device = "";

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The file to write. Default: ${DEFAULT-VALUE}.")
  Path file = Path.of("gatun-doctor.zip");

  @Option(names = "--validate", description = "Run Vulkan's validation layer; fail on any message.")
  boolean validate;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      converter = OptionValues.Positive.class,
      description = "How long one device may take in one mode. Default: ${DEFAULT-VALUE}.")
  int timeout = 120;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final PrintWriter out;

  /** Prints the report to {@code out} as it grows. */
  public Doctor(PrintWriter out) {
    this.out = out;
  }

  /** Runs all checks, writes the file, and returns whether they passed. */
  public boolean examine() {
    boolean passed;
    try (Findings findings = new Findings(file, out)) {
      Machine.describe().forEach(findings::add);
      findings.add("");
      passed = inOwnJvm(findings, List.of()) && examineDevices(findings);
      findings.add("");
      findings.add(passed ? "All checks passed." : "FAILED: see above.");
      findings.write();
    } catch (IOException e) {
      throw new UncheckedIOException(file + " cannot be written: " + e, e);
    }
    out.println("Wrote " + file.toAbsolutePath());
    return passed;
  }

  private boolean examineDevices(Findings findings) throws IOException {
    List<String> usable = Examination.takeUsable(findings.folder());
    if (usable.isEmpty()) {
      findings.add("FAILED: no device can render. Update the driver.");
      return false;
    }
    String part = device.toLowerCase(Locale.ROOT);
    boolean passed = true;
    int examined = 0;
    for (String name : usable) {
      if (!name.toLowerCase(Locale.ROOT).contains(part)) {
        continue;
      }
      examined++;
      findings.add("");
      findings.add(name);
      for (Transfer mode : Transfer.values()) {
        String prefix = "device" + examined;
        passed &= inOwnJvm(findings, List.of(name, mode.name(), prefix, String.valueOf(validate)));
      }
    }
    if (examined == 0) {
      throw new BadInputException(
          "--device %s: no usable device has that in its name. Found: %s."
              .formatted(device, String.join("; ", usable)));
    }
    return passed;
  }

  private boolean inOwnJvm(Findings findings, List<String> task) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:ErrorFile=" + findings.crashLogs(),
            "-cp",
            System.getProperty("java.class.path"),
            Examination.class.getName(),
            findings.folder().toString()));
    command.addAll(task);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try {
      Thread reader =
          Thread.ofPlatform().daemon().start(() -> findings.addAll(process.getInputStream()));
      boolean ended = process.waitFor(timeout, TimeUnit.SECONDS);
      // Its handle, since the process itself would also close the stream that is being read.
      process.toHandle().destroyForcibly();
      // A process that is stuck in the kernel's driver cannot be ended.
      reader.join(TimeUnit.SECONDS.toMillis(5));
      if (!ended) {
        findings.add("  FAILED: stopped after " + timeout + " s. --timeout allows more.");
        return false;
      }
      int status = process.exitValue();
      if (status != 0 && status != Examination.FOUND_FAULTS) {
        findings.add("  FAILED: the JVM crashed, with status " + status + ".");
      }
      return status == 0;
    } catch (InterruptedException e) {
      process.destroyForcibly();
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }
}
