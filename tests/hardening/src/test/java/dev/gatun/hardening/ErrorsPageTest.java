package dev.gatun.hardening;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual's page of errors in step with Java, C and Lua. */
class ErrorsPageTest {
  private static final Path ROOT = Path.of(System.getProperty("gatun.root"));

  /** Each row that has a cause and a remedy, as "E101 BUDGET_EXCEEDED". */
  private final List<String> rows =
      find(
          Files.readString(ROOT.resolve("docs/errors.md")),
          "(?m)^\\| (E\\d+) \\| (\\w+) \\| [^|]{10,} \\| [^|]{5,} \\|$",
          row -> row.group(1) + " " + row.group(2));

  ErrorsPageTest() throws IOException {}

  @Test
  void everyCodeHasOneRowAndANumberOfItsOwn() throws Exception {
    List<ErrorCode> codes = new ArrayList<>();
    for (Path file : sources(".java")) {
      for (String name :
          find(
              Files.readString(file),
              "(?s)package ([\\w.]+);.*enum (\\w+) implements ErrorCode",
              type -> type.group(1) + "." + type.group(2))) {
        codes.addAll(List.of(Class.forName(name).asSubclass(ErrorCode.class).getEnumConstants()));
      }
    }
    assertThat(codes).extracting(ErrorCode::number).doesNotHaveDuplicates();
    assertThat(rows)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            codes.stream().map(code -> code.label() + " " + code.name()).toList());
  }

  @Test
  void theHeadersConstantsAreTheManuals() throws IOException {
    List<String> constants =
        find(
            Files.readString(ROOT.resolve("addons/native/src/main/c/gatun.h")),
            "GATUN_(\\w+) = (\\d{3})\\b",
            constant -> "E" + constant.group(2) + " " + constant.group(1));
    assertThat(constants).isNotEmpty().isSubsetOf(rows);
  }

  @Test
  void codesThatCAndLuaSpellOutExist() throws IOException {
    List<String> spelled = new ArrayList<>();
    for (Path file : sources(".c", ".lua")) {
      spelled.addAll(find(Files.readString(file), "\\bE\\d{3,4}\\b", MatchResult::group));
    }
    assertThat(spelled)
        .isNotEmpty()
        .isSubsetOf(rows.stream().map(row -> row.substring(0, row.indexOf(' '))).toList());
  }

  private static List<Path> sources(String... endings) throws IOException {
    PathMatcher sources = ROOT.getFileSystem().getPathMatcher("glob:{*,*/*}/src/main/**");
    try (Stream<Path> files = Files.walk(ROOT)) {
      return files
          .filter(file -> sources.matches(ROOT.relativize(file)))
          .filter(file -> Stream.of(endings).anyMatch(file.toString()::endsWith))
          .toList();
    }
  }

  private static List<String> find(
      String text, String pattern, Function<MatchResult, String> form) {
    return Pattern.compile(pattern).matcher(text).results().map(form).toList();
  }
}
