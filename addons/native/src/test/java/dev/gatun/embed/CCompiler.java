package dev.gatun.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Compiles C with the system's compiler. */
final class CCompiler {
  static final Path MAIN = Path.of("src/main/c");
  static final Path TESTS = Path.of("src/test/c");

  private static SymbolLookup library;

  private CCompiler() {}

  /** Returns libgatun and the tests in C, as one library in this JVM. */
  @SuppressWarnings("restricted")
  static synchronized SymbolLookup library() throws IOException, InterruptedException {
    if (library == null) {
      Path file = Path.of("target", System.mapLibraryName("gatuntest")).toAbsolutePath();
      compile(file, sources(TESTS), "-shared", "-fPIC");
      library = SymbolLookup.libraryLookup(file, Arena.global());
    }
    return library;
  }

  /** Compiles libgatun and some more sources into one file. */
  static void compile(Path file, List<Path> more, String... flags)
      throws IOException, InterruptedException {
    Path jni = Path.of(System.getProperty("java.home"), "include");
    List<String> command =
        new ArrayList<>(List.of("cc", "-std=gnu11", "-Wall", "-Wextra", "-Werror", "-pthread"));
    command.addAll(List.of(flags));
    Stream.of(MAIN, jni, jni.resolve("linux"), jni.resolve("darwin"))
        .forEach(folder -> command.add("-I" + folder));
    Stream.concat(sources(MAIN).stream(), more.stream())
        .forEach(source -> command.add(source.toString()));
    command.addAll(List.of("-ldl", "-o", file.toString()));
    run(command.toArray(String[]::new));
  }

  static List<Path> sources(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".c")).sorted().toList();
    }
  }

  /** Returns the output of a command that must succeed. */
  static String run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  /** Returns the first group of each match in a file. */
  static List<String> matches(Path file, String regex) throws IOException {
    return java.util.regex.Pattern.compile(regex)
        .matcher(Files.readString(file))
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
