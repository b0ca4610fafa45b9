package dev.gatun.bench.compare.compiled;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the native peers, whose sources are resources, in a temporary folder. */
public final class NativeBuild implements AutoCloseable {
  private static final List<String> SOURCES =
      List.of(
          "peer.h",
          "kernels.h",
          "game.h",
          "cold.c",
          "arrays.c",
          "arrays_game.h",
          "entt_peer.cpp",
          "entt_trials.hpp",
          "entt_suite.hpp",
          "entt_systems.hpp");

  /**
   * What all C in the benchmarks is built with. The last three change no result. They allow
   * inlining in a library, and square roots and branches on lanes.
   */
  public static final List<String> OPTIONS =
      List.of(
          "-O3",
          "-march=native",
          "-DNDEBUG",
          "-shared",
          "-fPIC",
          "-fno-semantic-interposition",
          "-fno-math-errno",
          "-fno-trapping-math");

  /** The first error is the cause, and a template's may run to pages. */
  private static final int LINES_SHOWN = 10;

  private final Path folder;

  public NativeBuild() throws IOException {
    folder = Files.createTempDirectory("gatun-peers");
  }

  /** Returns the option that lets a JVM find the libraries. */
  public String jvmOption() {
    return "-D" + NativeTrial.FOLDER + "=" + folder;
  }

  public Path folder() {
    return folder;
  }

  /** Returns the program that plays the game once with a peer, in a process without a JVM. */
  public Path coldProgram(String contestant) {
    return folder.resolve(contestant + "-cold");
  }

  /** Builds the loops over plain arrays. */
  public void arrays() throws IOException {
    compile("c", List.of(program("CC", "cc"), "arrays.c", "-lm"));
  }

  /** Builds EnTT's side. Without a folder of headers, the compiler looks in its own. */
  public void entt(@Nullable Path headers) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(program("CXX", "c++"), "-std=c++20", "-pthread", "entt_peer.cpp"));
    if (headers != null) {
      // A prefix, a checkout or the folder that holds entt/entt.hpp.
      for (String inside : List.of("", "include", "src", "..")) {
        command.add("-I" + headers.toAbsolutePath().resolve(inside));
      }
    }
    compile("entt", command);
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }

  static Path library(Path folder, String contestant) {
    return folder.resolve(System.mapLibraryName(contestant + "-peer"));
  }

  private static String program(String variable, String usual) {
    return System.getenv().getOrDefault(variable, usual);
  }

  private void compile(String contestant, List<String> start) throws IOException {
    for (String name : SOURCES) {
      try (InputStream source = requireNonNull(NativeBuild.class.getResourceAsStream(name))) {
        Files.write(folder.resolve(name), source.readAllBytes());
      }
    }
    List<String> command = new ArrayList<>(start);
    command.addAll(OPTIONS);
    String library = library(folder, contestant).toString();
    command.addAll(List.of("-o", library));
    run(command);
    run(List.of(start.getFirst(), "cold.c", library, "-o", coldProgram(contestant).toString()));
  }

  private void run(List<String> command) throws IOException {
    Process compiler =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    List<String> output = compiler.inputReader().lines().toList();
    if (compiler.onExit().join().exitValue() != 0) {
      throw new IOException(
          "the compiler failed.\n" + output.stream().limit(LINES_SHOWN).collect(joining("\n")));
    }
  }
}
