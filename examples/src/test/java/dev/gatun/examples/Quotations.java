package dev.gatun.examples;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks that the code blocks of a Markdown page are taken from the examples that they name. */
final class Quotations {
  private static final Pattern MARKED =
      Pattern.compile(
          "(?m)^<!--\\s*(example|output|file):\\s*(\\S+)\\s*-->(?:\\s*```\\w*\\R(.*?)```)?",
          Pattern.DOTALL);
  private static final Pattern GAP = Pattern.compile("(?m)^\\s*(// \\.{3}|<!-- \\.{3} -->)\\s*$");
  private static final Pattern UNMARKED =
      Pattern.compile("(?m)(?<!-->\\n)^```(java|kotlin|xml|c|cpp|lua|python|glsl)\\n(.*)");

  private Quotations() {}

  /** Returns one sentence for each block that differs from its example. */
  static List<String> faults(String page, List<Example> examples) {
    List<String> faults = new ArrayList<>();
    for (Matcher marked = MARKED.matcher(page); marked.find(); ) {
      String name = marked.group(2);
      String block = marked.group(3);
      Example example = marked.group(1).equals("file") ? file(name) : named(name, examples);
      if (example == null) {
        faults.add("No example or file is named " + name);
      } else if (block == null || block.isBlank()) {
        faults.add("No code block follows the mark for " + name);
      } else if (marked.group(1).equals("output")
          ? !block.lines().toList().equals(example.statedOutput())
          : !isExcerpt(block, example.source())) {
        faults.add("This block differs from %s:%n%s".formatted(name, block));
      }
    }
    UNMARKED
        .matcher(page)
        .results()
        .forEach(block -> faults.add("No example has: " + block.group(2)));
    return faults;
  }

  private static @Nullable Example named(String name, List<Example> examples) {
    return examples.stream().filter(each -> each.name().equals(name)).findAny().orElse(null);
  }

  private static @Nullable Example file(String name) {
    Path file = Manual.ROOT.resolve(name);
    return Files.isRegularFile(file) ? new Example(file, Example.read(file)) : null;
  }

  /** The runs of lines between gaps must be in the source, whole and in order. */
  private static boolean isExcerpt(String block, String source) {
    List<String> rest = codeLines(source);
    for (String part : GAP.split(block, -1)) {
      List<String> run = codeLines(part);
      int start = Collections.indexOfSubList(rest, run);
      if (start < 0) {
        return false;
      }
      rest = rest.subList(start + run.size(), rest.size());
    }
    return true;
  }

  private static List<String> codeLines(String code) {
    return code.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }
}
