package dev.gatun.codegen.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedSourceTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"en-US", "ar-EG", "tr-TR"})
  void matchesTheExpectedFilesInEveryLocale(String tag) throws IOException {
    Javac javac = new Javac(folder.resolve("classes"));
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(tag));
    try {
      javac.build(expected("Game"));
    } finally {
      Locale.setDefault(usual);
    }

    for (String name :
        List.of("Health_Descriptor", "HealthRef", "HealthMut", "UnitMut", "GameSystems")) {
      assertThat(Files.readString(javac.generated().resolve("game/" + name + ".java")))
          .as(name)
          .isEqualToNormalizingNewlines(expected(name));
    }
  }

  @Test
  void deprecatedTypesGiveNoWarningsInGeneratedCode() {
    new Javac(folder.resolve("classes"))
        .build(
            "package game; "
                + Javac.IMPORTS
                + """
                @SuppressWarnings("removal") public final class Game {
                  private Game() {}
                  @Deprecated(forRemoval = true) public enum Era { OLD }
                  @Deprecated @Component public record Relic(Era era) {}
                  @Deprecated @Each static void dust(RelicMut relic) {}
                }
                """);
  }

  @Test
  void compilesWithoutJSpecify() throws IOException {
    new Javac(folder.resolve("classes"))
        .without(Nullable.class)
        .option("-Xlint:-classfile")
        .build(expected("Game"));
  }

  @Test
  void documentationPassesDoclint() throws IOException {
    new Javac(folder.resolve("classes")).option("-Xdoclint:all,-missing").build(expected("Game"));
  }

  @Test
  void anUnwritableOutputIsReported() throws IOException {
    Path classes = Files.createDirectories(folder.resolve("classes"));
    Files.writeString(classes.resolve("META-INF"), "a file in the folder's place");

    assertThat(
            new Javac(classes)
                .diagnose("package game; @dev.gatun.component.Component record Mass() {}"))
        .singleElement()
        .satisfies(error ->
            assertThat(error.getMessage(Locale.ROOT))
                .startsWith("E1021")
                .contains("Mass could not be written"));
  }

  private static String expected(String name) throws IOException {
    try (InputStream file =
        GeneratedSourceTest.class.getResourceAsStream("/expected/" + name + ".java.txt")) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
