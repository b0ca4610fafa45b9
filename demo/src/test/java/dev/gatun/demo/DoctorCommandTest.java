package dev.gatun.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes wrong. The test of the dist folder runs the doctor on a sound machine. */
@EnabledOnOs(OS.LINUX)
class DoctorCommandTest {
  @TempDir Path folder;

  /** Runs the doctor with this driver manifest, and returns the files in its zip file. */
  private Map<String, String> failWith(Path driver, List<String> jvmOptions, String options)
      throws IOException, InterruptedException {
    ProcessBuilder doctor = Demo.process(jvmOptions, options).directory(folder.toFile());
    Collections.replaceAll(doctor.command(), Main.class.getName(), DistCommands.class.getName());
    doctor.environment().put("VK_DRIVER_FILES", driver.toString());
    doctor.environment().put("VK_ICD_FILENAMES", driver.toString());
    Process process = doctor.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(1);

    Map<String, String> files = new HashMap<>();
    try (ZipFile zip = new ZipFile(folder.resolve("gatun-doctor.zip").toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        files.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
      }
    }
    assertThat(output).contains(files.get("report.txt"));
    return files;
  }

  @Test
  void reportsAMachineWithoutADriver() throws Exception {
    assertThat(failWith(folder.resolve("absent.json"), List.of(), "doctor").get("report.txt"))
        .contains(Runtime.version().toString(), "FAILED: E701", "lavapipe")
        .containsPattern("Vectors: \\d+ bits");
  }

  @Test
  void outlivesACrashAndAttachesItsLogWithoutTheEnvironment() throws Exception {
    List<String> crashOnError =
        List.of(
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:AbortVMOnException=dev.gatun.error.GatunException",
            "-XX:AbortVMOnExceptionMessage=E701");
    Map<String, String> files = failWith(folder.resolve("absent.json"), crashOnError, "doctor");
    assertThat(files.remove("report.txt")).contains("the JVM crashed");
    assertThat(files.values())
        .singleElement()
        .asString()
        .contains("Native frames")
        .doesNotContain("PATH=");
  }

  @Test
  void outlivesAHang() throws Exception {
    // The loader waits for ever to open a pipe that nobody writes.
    Path pipe = folder.resolve("pipe.json");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    assertThat(failWith(pipe, List.of(), "doctor --timeout 1").get("report.txt"))
        .contains("stopped after 1 s");
  }

  @ParameterizedTest
  @CsvSource({
    "--devise, x, Did you mean --device",
    "--timeout, 0, not a whole number",
    "--out, report.txt, end the name in .zip",
    "--device, no such GPU, no usable device has that in its name"
  })
  void refusesBadUsage(String option, String value, String message) {
    StringWriter err = new StringWriter();
    String[] args = {"--out", folder.resolve("report.zip").toString(), option, value};
    assertThat(DoctorCommand.run(args, new PrintWriter(new StringWriter()), new PrintWriter(err)))
        .isEqualTo(2);
    assertThat(err.toString()).contains(message);
    assertThat(folder).isEmptyDirectory();
  }
}
