package dev.gatun.hardening.fuzz;

import static java.util.Objects.requireNonNull;

import com.code_intelligence.jazzer.Jazzer;
import dev.gatun.hardening.fuzz.Targets.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;

/**
 * Runs Jazzer on one target. It loads no target itself, as Jazzer instruments only later classes.
 */
public final class Fuzz {
  private static @Nullable Target target;
  private static Path scratch = Path.of("");

  private Fuzz() {}

  /** Takes the project's folder, a target's name, and the seconds to run. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    String name = arguments.length > 1 ? arguments[1] : "";
    String seconds = arguments.length > 2 ? arguments[2] : "600";
    Path inputs = Path.of(arguments[0], "tests", "hardening", "inputs");
    if (arguments.length > 3
        || !name.matches("[a-z]+")
        || !Files.isDirectory(inputs.resolve(name))
        || !seconds.matches("[1-9][0-9]{0,8}")) {
      System.err.println("gatun: usage: ./gatun fuzz bodies|fields|gltf|save|scene [SECONDS]");
      System.exit(2);
    }
    Path work = Path.of(arguments[0], "target", "fuzz", name);
    Path findings = Files.createDirectories(work.resolve("findings"));
    System.setProperty("fuzz.target", name);
    System.setProperty("fuzz.scratch", Files.createDirectories(work.resolve("scratch")).toString());
    Jazzer.main(
        new String[] {
          "--target_class=" + Fuzz.class.getName(),
          "--reproducer_path=" + findings,
          "-artifact_prefix=" + findings + "/",
          "-max_total_time=" + seconds,
          "-max_len=16384",
          "-timeout=20",
          Files.createDirectories(work.resolve("corpus")).toString(),
          inputs.resolve(name).toString()
        });
  }

  /** Jazzer calls this once. */
  public static void fuzzerInitialize() {
    target = Targets.ALL.get(System.getProperty("fuzz.target"));
    scratch = Path.of(System.getProperty("fuzz.scratch"));
    // Logged losses would drown the fuzzer's output.
    LogManager.getLogManager().reset();
  }

  /** Jazzer calls this for each input. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    var _ = requireNonNull(target).feed(input, scratch);
  }
}
