package dev.gatun.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A source file with a main method, which ends in a comment that holds what it prints. */
record Example(Path file, String source) {
  private static final Path SOURCES = Path.of("src", "main", "java");
  private static final Pattern OUTPUT = Pattern.compile("(?ms)^/\\* Output:\\R(.*?)^ \\*/\\s*\\z");

  static List<Example> all() throws IOException {
    try (Stream<Path> files = Files.walk(SOURCES)) {
      return files
          .filter(file -> file.toString().endsWith(".java"))
          .sorted()
          .map(file -> new Example(file, read(file)))
          .filter(example -> example.source.contains("void main("))
          .toList();
    }
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String name() {
    return file.getFileName().toString().replace(".java", "");
  }

  /** Returns the path as the index links to it. */
  String link() {
    return file.toString().replace('\\', '/');
  }

  List<String> statedOutput() {
    Matcher output = OUTPUT.matcher(source);
    assertThat(output.find()).as("%s ends in a /* Output: comment", name()).isTrue();
    return output.group(1).lines().map(line -> line.replaceFirst("^ \\* ?", "")).toList();
  }

  List<String> run() throws ReflectiveOperationException {
    String className = SOURCES.relativize(file).toString().replaceAll("\\.java$", "");
    Method main =
        Stream.of(Class.forName(className.replaceAll("[/\\\\]", ".")).getDeclaredMethods())
            .filter(method -> method.getName().equals("main"))
            .findAny()
            .orElseThrow();
    main.setAccessible(true);
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      main.invoke(
          null, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    } finally {
      System.setOut(console);
    }
    return printed.toString(UTF_8).lines().map(String::stripTrailing).toList();
  }

  @Override
  public String toString() {
    return name();
  }
}
