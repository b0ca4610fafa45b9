package dev.gatun.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class CompareCommandTest {
  @Test
  void aScenarioBringsTheOneWhosePeersItShows() {
    assertThat(Comparison.select(Pattern.compile("spawn-untyped")))
        .extracting(Scenario::name)
        .containsExactly("spawn", "spawn-untyped");
  }

  @Test
  void refusesSlipsBeforeItMeasures(@TempDir Path folder) {
    assertThat(refusal("--compare", "spwan")).contains("No scenario matches", "spawn-bulk", "melt");
    assertThat(refusal("--compare", "move(")).contains("not a regular expression");
    assertThat(refusal("--compare", "--json", folder.resolve("no/such.json").toString()))
        .contains("Cannot write");
  }

  private static String refusal(String... arguments) {
    StringWriter errors = new StringWriter();
    CommandLine command = new CommandLine(new CompareCommand()).setErr(new PrintWriter(errors));
    assertThat(command.execute(arguments)).isEqualTo(2);
    return errors.toString();
  }
}
