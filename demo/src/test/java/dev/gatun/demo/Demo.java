package dev.gatun.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs the demo's command line for tests. A word is one argument, unless it is text with spaces.
 */
public final class Demo {
  private Demo() {}

  /** What a run printed, and its status. */
  public record Result(int status, String out, String err) {}

  /** Runs in this JVM. */
  public static Result run(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            split(words).toArray(String[]::new),
            new PrintWriter(out),
            new PrintWriter(err),
            new PrintWriter(Writer.nullWriter()));
    return new Result(status, out.toString(), err.toString());
  }

  /** Runs to success, and returns the report, which it leaves in {@code folder}. */
  public static JsonNode report(Path folder, Object... words) {
    Path file = folder.resolve("report.json");
    Result result = run(Stream.concat(Arrays.stream(words), Stream.of("--report", file)).toArray());
    assertThat(result.status()).as(result.err()).isZero();
    try {
      return new ObjectMapper().readTree(file.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a command for a new JVM with the launcher's options, and these too. */
  public static ProcessBuilder process(List<String> jvmOptions, Object... words) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--add-modules=jdk.incubator.vector");
    command.add("--enable-native-access=ALL-UNNAMED");
    command.add("-Dorg.lwjgl.system.memoryBackend=ffm");
    command.add("-Djoml.nounsafe=true");
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(split(words));
    return new ProcessBuilder(command).redirectErrorStream(true);
  }

  /** Returns a public test file, or skips the test where they are absent. */
  public static Path sharedFile(String name) {
    Path data = Path.of("../../shared/data").toAbsolutePath().normalize();
    assumeTrue(Files.isDirectory(data), "The public test files are not in " + data);
    return data.resolve(name);
  }

  private static List<String> split(Object[] words) {
    return Arrays.stream(words)
        .flatMap(
            w -> w instanceof String text ? Stream.of(text.split(" ")) : Stream.of(w.toString()))
        .toList();
  }
}
