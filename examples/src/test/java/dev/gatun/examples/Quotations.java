package dev.gatun.examples;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the code blocks that a Markdown page marks as taken from an example. */
final class Quotations {
  private static final Pattern MARKED =
      Pattern.compile(
          "<!--\\s*(example|output):\\s*(\\S+)\\s*-->(?:\\s*```\\w*\\R(.*?)```)?", Pattern.DOTALL);
  private static final Pattern GAP = Pattern.compile("(?m)^\\s*// \\.\\.\\.\\s*$");

  private Quotations() {}

  /** Returns one sentence for each block that differs from its example. */
  static List<String> faults(String page, List<Example> examples) {
    List<String> faults = new ArrayList<>();
    for (Matcher marked = MARKED.matcher(page); marked.find(); ) {
      String name = marked.group(2);
      String block = marked.group(3);
      Example example =
          examples.stream().filter(each -> each.name().equals(name)).findAny().orElse(null);
      if (example == null) {
        faults.add("No example is named " + name);
      } else if (block == null || block.isBlank()) {
        faults.add("No code block follows the mark for " + name);
      } else if (marked.group(1).equals("output")
          ? !block.lines().toList().equals(example.statedOutput())
          : !isExcerpt(block, example.source())) {
        faults.add("This block differs from %s:%n%s".formatted(name, block));
      }
    }
    return faults;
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
