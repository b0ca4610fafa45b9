package dev.gatun.codegen.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.compiler.Javac;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles the members of a class. Each line that should be reported ends in a comment with the
 * code and some of the message, and no other line may be reported.
 */
abstract class Rules {
  static final String MOTION =
      """
      @Component record Position(float x) {}
      @Component record Velocity(float x) {}
      @Component record Health(int points) {}
      @Component record Frozen() {}
      """;

  private static final Pattern EXPECTED = Pattern.compile("// (E\\d+) (.*)");

  @TempDir Path folder;

  private record Report(long line, String message) {}

  Javac javac() {
    return new Javac(folder.resolve("classes"));
  }

  void accepted(String members) {
    javac().build(wrap(members));
  }

  void refused(String members) {
    refused(javac(), members);
  }

  void refused(Javac javac, String members) {
    List<Report> reports =
        javac.diagnose(wrap(members)).stream()
            .filter(diagnostic -> !diagnostic.getCode().contains("cant.resolve"))
            .map(d -> new Report(d.getLineNumber(), d.getMessage(Locale.ROOT)))
            .collect(Collectors.toCollection(ArrayList::new));
    List<String> lines = members.lines().toList();
    assertThat(members).containsPattern(EXPECTED);
    for (int i = 0; i < lines.size(); i++) {
      long line = i + 1L;
      Matcher expected = EXPECTED.matcher(lines.get(i));
      if (expected.find()) {
        Predicate<Report> matches =
            r ->
                r.line() == line
                    && r.message().startsWith(expected.group(1) + ": ")
                    && r.message().contains(expected.group(2));
        assertThat(reports)
            .as("line %s: %s", line, lines.get(i))
            .filteredOn(matches)
            .describedAs("line %s in %s", line, reports)
            .hasSize(1);
        reports.removeIf(matches);
      }
    }
    assertThat(reports).isEmpty();
  }

  private static String wrap(String members) {
    return "package game; " + Javac.IMPORTS + "class Game { " + members + "}";
  }
}
