package dev.gatun.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.gatun.examples.Example#all")
  void printsWhatItStates(Example example) throws ReflectiveOperationException {
    assertThat(String.join("\n", example.run()))
        .as("The output of %s", example)
        .isNotEmpty()
        .isEqualTo(String.join("\n", example.statedOutput()));
  }

  @Test
  void theIndexListsEachExampleOnce() throws IOException {
    List<String> listed =
        Pattern.compile("(?m)^\\| \\[\\w+]\\((src/.*?)\\) \\| \\S")
            .matcher(Example.read(Path.of("README.md")))
            .results()
            .map(row -> row.group(1))
            .toList();
    assertThat(listed)
        .as("The rows of examples/README.md")
        .containsExactlyInAnyOrderElementsOf(Example.all().stream().map(Example::link).toList());
  }

  @Test
  void namesAreUnique() throws IOException {
    assertThat(Example.all()).extracting(Example::name).isNotEmpty().doesNotHaveDuplicates();
  }
}
