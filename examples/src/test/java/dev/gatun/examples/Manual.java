package dev.gatun.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;

/** The project's Markdown pages. */
final class Manual {
  static final Path ROOT = Path.of(System.getProperty("gatun.root"));
  static final Path README = ROOT.resolve("README.md");

  private Manual() {}

  static List<Path> pages() throws IOException {
    PathMatcher pages =
        ROOT.getFileSystem()
            .getPathMatcher("glob:{docs/*.md,README.md,*/README.md,ecs-query/*/README.md}");
    try (Stream<Path> files = Files.walk(ROOT, 3)) {
      return files.filter(file -> pages.matches(ROOT.relativize(file))).toList();
    }
  }
}
